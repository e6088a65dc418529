package fallow.measurement.iq;

import fallow.input.BadInputException;
import fallow.measurement.file.Source;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Where samples lie in a file. A frame is one sample of every channel.
 *
 * @param runs for each unbroken run of frames, its first frame and that frame's position in bytes
 * @param decoded gives the samples of an array, which may be compressed or lie apart.
 */
public record SampleFile(
        Path path,
        Datatype datatype,
        int channels,
        long frames,
        NavigableMap<Long, Long> runs,
        Optional<Decoded> decoded) {
    /** SigMF's own limit. */
    static final int MAX_CHANNELS = 1000;

    private static final int BLOCK_BYTES = 1 << 17;

    /** The components of a frame, with full scale at 1, in the order that a raw file has them. */
    interface Decoded {
        float component(long frame, int place);
    }

    /** Of frames that lie in the file one after another. */
    SampleFile(Path path, Datatype datatype, int channels, long frames, NavigableMap<Long, Long> runs) {
        this(path, datatype, channels, frames, runs, Optional.empty());
    }

    /** The whole frames in so many bytes, with a note if some are left over. */
    static long framesIn(long bytes, Datatype datatype, int channels, Consumer<String> notes) {
        int frameBytes = datatype.sampleBytes() * channels;
        if (bytes < frameBytes) {
            throw new BadInputException("the file holds no samples");
        } else if (bytes % frameBytes != 0) {
            notes.accept("The last " + bytes % frameBytes + " bytes are no whole " + datatype
                    + " sample and were left out.");
        }
        return bytes / frameBytes;
    }

    int frameBytes() {
        return datatype.sampleBytes() * channels;
    }

    long position(long frame) {
        Map.Entry<Long, Long> run = Objects.requireNonNull(runs.floorEntry(frame));
        return run.getValue() + (frame - run.getKey()) * frameBytes();
    }

    /** The components of at most {@code most} frames from {@code first}: at least one frame, and at most a block. */
    public float[] block(FileChannel file, long first, long most) throws IOException {
        long runEnd = Objects.requireNonNullElse(runs.higherKey(first), frames);
        int count = (int) Math.min(Math.min(most, runEnd - first), BLOCK_BYTES / frameBytes());
        if (decoded.isPresent()) {
            int places = channels * (datatype.complex() ? 2 : 1);
            var components = new float[count * places];
            for (int at = 0; at < components.length; at++) {
                components[at] = decoded.get().component(first + at / places, at % places);
            }
            return components;
        }
        return datatype.decode(Source.fill(file, position(first), ByteBuffer.allocate(count * frameBytes())));
    }

    /** Fills {@code pairs} with one channel's samples as re, im, re, im. */
    public float[] read(FileChannel file, int channel, long first, float[] pairs) throws IOException {
        int parts = datatype.complex() ? 2 : 1;
        for (int done = 0; done < pairs.length / 2; ) {
            float[] block = block(file, first + done, pairs.length / 2 - done);
            if (channels == 1 && datatype.complex()) {
                System.arraycopy(block, 0, pairs, 2 * done, block.length);
                done += block.length / 2;
                continue;
            }
            for (int at = channel * parts; at < block.length; at += channels * parts, done++) {
                pairs[2 * done] = block[at];
                pairs[2 * done + 1] = datatype.complex() ? block[at + 1] : 0;
            }
        }
        return pairs;
    }
}
