package fallow.modulation.dataset;

import fallow.input.BadInputException;
import fallow.input.FileAccess;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;

/** Part of a file, of any size, which the system pages in as it is read. It takes no heap, and threads may share it. */
final class MappedBytes {
    /** A buffer holds under 2 GB. */
    private static final int PAGE_BYTES = 1 << 30;
    /** Pages overlap by this much, so that a number lies whole in the page where it starts. */
    private static final int OVERLAP_BYTES = 8;

    final long size;
    private final List<ByteBuffer> pages = new ArrayList<>();

    private MappedBytes(FileChannel file, long offset, long size, ByteOrder order) throws IOException {
        this.size = size;
        if (offset < 0 || size < 0 || offset + size > file.size()) {
            throw new BadInputException("it is cut short");
        }
        for (long done = 0; done < size; done += PAGE_BYTES) {
            long length = Math.min(size - done, PAGE_BYTES + OVERLAP_BYTES);
            pages.add(file.map(FileChannel.MapMode.READ_ONLY, offset + done, length)
                    .order(order));
        }
    }

    static MappedBytes of(Path file, long offset, long size, ByteOrder order) throws IOException {
        try (var channel = FileChannel.open(file)) {
            return new MappedBytes(channel, offset, size, order);
        }
    }

    /** Of compressed data, which is unpacked once into a temporary file that has no name. */
    static MappedBytes unpacked(long size, ByteOrder order, IOConsumer<OutputStream> contents) throws IOException {
        Path spare = Files.createTempFile("fallow", ".blocks");
        try (var channel = FileChannel.open(
                spare, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE)) {
            if (size > Files.getFileStore(FileAccess.folderOf(spare)).getUsableSpace()) {
                throw new BadInputException("unpacking it takes " + (size >> 20) + " MB, for which " + spare.getParent()
                        + " has no room; save it without compression");
            }
            contents.accept(Channels.newOutputStream(channel));
            return new MappedBytes(channel, 0, size, order);
        }
    }

    ByteBuffer page(long position) {
        return pages.get((int) (position / PAGE_BYTES));
    }

    static int within(long position) {
        return (int) (position % PAGE_BYTES);
    }
}
