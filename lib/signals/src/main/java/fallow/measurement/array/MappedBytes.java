package fallow.measurement.array;

import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.measurement.array.StoredArray.Kind;
import fallow.measurement.array.StoredArray.Numbers;
import io.jhdf.object.datatype.FloatingPoint;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Part of a file, of any size, which the system pages in as it is read. It takes no heap, and threads may share it. */
final class MappedBytes {
    /** A buffer holds under 2 GB. */
    private static final int PAGE_BYTES = 1 << 30;
    /** Pages overlap by this much, so that a number lies whole in the page where it starts. */
    private static final int OVERLAP_BYTES = 8;

    private final List<ByteBuffer> pages = new ArrayList<>();

    private MappedBytes(FileChannel file, MapMode mode, long offset, long size) throws IOException {
        for (long done = 0; done < size; done += PAGE_BYTES) {
            pages.add(file.map(mode, offset + done, Math.min(size - done, PAGE_BYTES + OVERLAP_BYTES)));
        }
    }

    static MappedBytes of(Path file, long offset, long size) throws IOException {
        try (var channel = FileChannel.open(file)) {
            if (offset < 0 || size < 0 || size > channel.size() - offset) {
                throw new BadInputException("it is cut short");
            }
            return new MappedBytes(channel, MapMode.READ_ONLY, offset, size);
        }
    }

    /** Room to unpack compressed data into. */
    static MappedBytes blank(long size) throws IOException {
        try (FileChannel channel = nameless(size)) {
            return new MappedBytes(channel, MapMode.READ_WRITE, 0, size);
        }
    }

    /** A temporary file that the system removes once nothing maps it. */
    static FileChannel nameless(long size) throws IOException {
        Path spare = Files.createTempFile("fallow", ".array");
        if (size > Files.getFileStore(FileAccess.folderOf(spare)).getUsableSpace()) {
            Files.delete(spare);
            throw new BadInputException("unpacking it takes " + (size >> 20) + " MB, for which " + spare.getParent()
                    + " has no room; save it without compression");
        }
        return FileChannel.open(
                spare, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
    }

    void put(long position, byte[] bytes, int from, int length) {
        for (int done = 0, count; done < length; done += count) {
            count = Math.min(length - done, PAGE_BYTES - within(position + done));
            page(position + done).put(within(position + done), bytes, from + done, count);
        }
    }

    byte[] get(long position, int length) {
        var bytes = new byte[length];
        for (int at = 0; at < length; at++) {
            bytes[at] = page(position + at).get(within(position + at));
        }
        return bytes;
    }

    /** The bytes as numbers, of which a complex one has its two parts side by side. */
    Numbers numbers(Kind kind, int partBytes, boolean complex, ByteOrder order) {
        if (!Arrays.asList(1, 2, 4, 8).contains(partBytes)) {
            throw new BadInputException("it has numbers of " + partBytes + " bytes; they must have 1, 2, 4 or 8");
        }
        pages.forEach(page -> page.order(order));
        boolean floating = kind == Kind.FLOAT;
        boolean signed = kind == Kind.SIGNED;
        return (index, part) -> {
            long position = partBytes * (complex ? 2 * index + part : index);
            ByteBuffer page = page(position);
            int at = within(position);
            return switch (partBytes) {
                case 1 -> signed ? page.get(at) : Byte.toUnsignedInt(page.get(at));
                case 2 ->
                    floating
                            ? FloatingPoint.toFloat(page.getShort(at))
                            : signed ? (int) page.getShort(at) : (int) page.getChar(at);
                case 4 ->
                    floating
                            ? page.getFloat(at)
                            : (double) (signed ? page.getInt(at) : Integer.toUnsignedLong(page.getInt(at)));
                default -> floating ? page.getDouble(at) : (double) page.getLong(at);
            };
        };
    }

    private ByteBuffer page(long position) {
        return pages.get((int) (position / PAGE_BYTES));
    }

    private static int within(long position) {
        return (int) (position % PAGE_BYTES);
    }
}
