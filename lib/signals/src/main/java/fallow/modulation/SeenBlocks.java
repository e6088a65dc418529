package fallow.modulation;

import fallow.input.BadInputException;
import fallow.modulation.dataset.BlockFile;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.stream.IntStream;

/** Blocks that were trained on, known by their samples, so that none is ever scored: in any file, under any split. */
final class SeenBlocks {
    private final long[] digests;

    private SeenBlocks(long[] digests) {
        Arrays.sort(digests);
        this.digests = digests;
    }

    static SeenBlocks of(BlockFile file, IntStream blocks) {
        return new SeenBlocks(blocks.mapToLong(file::digest).toArray());
    }

    static SeenBlocks decode(String text) {
        try {
            var stored = ByteBuffer.wrap(Base64.getDecoder().decode(text)).asLongBuffer();
            var digests = new long[stored.remaining()];
            stored.get(digests);
            return new SeenBlocks(digests);
        } catch (IllegalArgumentException fault) {
            throw new BadInputException("seenBlocks is not Base64", fault);
        }
    }

    /** As a weights file holds them. */
    String encode() {
        var bytes = ByteBuffer.allocate(Long.BYTES * digests.length);
        bytes.asLongBuffer().put(digests);
        return Base64.getEncoder().encodeToString(bytes.array());
    }

    boolean has(BlockFile file, int block) {
        return Arrays.binarySearch(digests, file.digest(block)) >= 0;
    }
}
