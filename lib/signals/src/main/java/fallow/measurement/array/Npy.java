package fallow.measurement.array;

import fallow.experiment.Progress;
import fallow.input.BadInputException;
import fallow.measurement.array.StoredArray.Kind;
import fallow.measurement.array.StoredArray.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.lang3.StringUtils;

/** NumPy's .npy, which is a Python dictionary as a header and then the items, and .npz, which is a zip of those. */
final class Npy {
    private static final String MAGIC = "\u0093NUMPY";
    private static final int MOST_HEADER_BYTES = 1 << 16;
    private static final Pattern TYPE = Pattern.compile("'descr': *'([<>|=])([fciubUS])(\\d{1,6})'");
    private static final Pattern SHAPE = Pattern.compile("'shape': *\\(((?:\\d{1,9}L?,? *){0,32})\\)");

    /** Gives the bytes that follow the header. */
    private interface Body {
        MappedBytes after(int headerBytes, long size) throws IOException;
    }

    private Npy() {}

    static StoredArray alone(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return array("its array", in, (headerBytes, size) -> MappedBytes.of(file, headerBytes, size));
        }
    }

    static List<StoredArray> zipped(Path file) throws IOException {
        List<StoredArray> arrays = new ArrayList<>();
        try (ZipFile zip = open(file)) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                try (InputStream in = zip.getInputStream(entry)) {
                    arrays.add(array(
                            entry.getName().replaceFirst("\\.npy$", ""),
                            in,
                            (headerBytes, size) -> checked(file, entry.getName(), headerBytes, size)));
                }
            }
        }
        return arrays;
    }

    private static ZipFile open(Path file) {
        try {
            return ZipFile.builder().setPath(file).get();
        } catch (IOException fault) {
            throw new BadInputException("it is cut short or damaged: the list of its arrays is missing", fault);
        }
    }

    /** Reads the whole entry for its checksum. One that is not compressed is then used where it lies. */
    private static MappedBytes checked(Path file, String name, int headerBytes, long size) throws IOException {
        try (ZipFile zip = open(file)) {
            ZipArchiveEntry entry = zip.getEntry(name);
            if (size != entry.getSize() - headerBytes) {
                throw new BadInputException("it is damaged: " + name + " is not as long as its header says");
            }
            var in = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
            boolean stored = entry.getMethod() == ZipEntry.STORED;
            MappedBytes bytes =
                    stored ? MappedBytes.of(file, entry.getDataOffset() + headerBytes, size) : MappedBytes.blank(size);
            in.skipNBytes(headerBytes);
            var piece = new byte[1 << 18];
            for (long done = 0; done < size; done += piece.length) {
                Progress.stopIfInterrupted();
                int count = in.readNBytes(piece, 0, (int) Math.min(piece.length, size - done));
                bytes.put(done, piece, 0, stored ? 0 : count);
            }
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw new BadInputException("it is damaged: " + name + " does not match its CRC checksum");
            }
            return bytes;
        }
    }

    private static StoredArray array(String name, InputStream in, Body body) throws IOException {
        String start = latin(in, MAGIC.length() + 2);
        boolean numpy = start.startsWith(MAGIC) && start.length() > MAGIC.length();
        int lengthBytes = numpy && start.charAt(MAGIC.length()) > 1 ? 4 : 2;
        int length = ByteBuffer.wrap(Arrays.copyOf(in.readNBytes(lengthBytes), 4))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt();
        String header = numpy && length > 0 && length < MOST_HEADER_BYTES ? latin(in, length) : "";
        Matcher type = TYPE.matcher(header);
        Matcher lengths = SHAPE.matcher(header);
        if (header.contains("'|O'")) {
            return StoredArray.unread(name, "holds pickled Python objects; save numpy.array(a.tolist()) in its place");
        } else if (!type.find() || !lengths.find()) {
            return StoredArray.unread(name, "is damaged, or no plain array of numbers or text");
        }
        List<Integer> shape = Arrays.stream(StringUtils.split(lengths.group(1), "L, "))
                .map(Integer::valueOf)
                .toList();
        char letter = type.group(2).charAt(0);
        Kind kind = switch (letter) {
            case 'f', 'c' -> Kind.FLOAT;
            case 'i' -> Kind.SIGNED;
            case 'u', 'b' -> Kind.UNSIGNED;
            default -> Kind.TEXT;
        };
        boolean complex = letter == 'c';
        boolean big = type.group(1).equals(">");
        int itemBytes = Integer.parseInt(type.group(3)) * (letter == 'U' ? Integer.BYTES : 1);
        int partBytes = complex ? itemBytes / 2 : itemBytes;
        Charset letters = Charset.forName(letter != 'U' ? "UTF-8" : big ? "UTF-32BE" : "UTF-32LE");
        return new StoredArray(name, shape, kind, partBytes, complex, header.contains("'fortran_order': True"), () -> {
            MappedBytes bytes = body.after(
                    start.length() + lengthBytes + length, (long) ((double) itemBytes * StoredArray.product(shape)));
            Texts texts = index ->
                    StringUtils.substringBefore(new String(bytes.get(index * itemBytes, itemBytes), letters), 0);
            return kind == Kind.TEXT
                    ? texts
                    : bytes.numbers(kind, partBytes, complex, big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        });
    }

    private static String latin(InputStream in, int count) throws IOException {
        return new String(in.readNBytes(count), StandardCharsets.ISO_8859_1);
    }
}
