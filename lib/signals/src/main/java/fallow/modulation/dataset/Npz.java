package fallow.modulation.dataset;

import fallow.experiment.Progress;
import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.modulation.signal.Iq;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;

/** NumPy's .npz: a zip of .npy files, each a short header that is a Python dictionary, and then the items. */
public final class Npz {
    private static final String MAGIC = "\u0093NUMPY";
    private static final int MOST_HEADER_BYTES = 1 << 16;
    private static final int UNPACKED_AT_A_TIME = 1 << 24;
    private static final Pattern TYPE = Pattern.compile("'descr': *'([<>|=])([A-Za-z])(\\d{0,6})'");
    private static final Pattern SHAPE = Pattern.compile("'shape': *\\(((?:\\d{1,9}L?,? *){0,32})\\)");

    private Npz() {}

    static BlockFile open(Path file) throws IOException {
        try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
            Map<String, ZipArchiveEntry> entries = new LinkedHashMap<>();
            Collections.list(zip.getEntries())
                    .forEach(entry -> entries.put(entry.getName().replaceFirst("\\.npy$", ""), entry));
            return ArrayBlocks.of(entries, (name, entry) -> array(file, zip, name, entry));
        }
    }

    private static StoredArray array(Path file, ZipFile zip, String name, ZipArchiveEntry entry) throws IOException {
        try (var in = new DataInputStream(zip.getInputStream(entry))) {
            boolean numpy = latin(in, MAGIC.length()).equals(MAGIC);
            int lengthBytes = numpy && in.readUnsignedShort() >> 8 > 1 ? 4 : 2;
            int length = ByteBuffer.wrap(Arrays.copyOf(in.readNBytes(lengthBytes), 4))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .getInt();
            String header = numpy && length > 0 && length < MOST_HEADER_BYTES ? latin(in, length) : "";
            Matcher type = TYPE.matcher(header);
            Matcher shape = SHAPE.matcher(header);
            if (!type.find() || !shape.find()) {
                throw new BadInputException(name + " is no plain array of NumPy's");
            }
            char kind = type.group(2).charAt(0);
            if (kind == 'O') {
                throw new BadInputException(
                        name + " holds pickled Python objects; save it as numpy.array(" + name + ".tolist())");
            }
            int skipped = MAGIC.length() + 2 + lengthBytes + length;
            long size = entry.getSize() - skipped;
            ByteOrder order = type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
            MappedBytes bytes = entry.getMethod() == ZipEntry.STORED
                    ? MappedBytes.of(file, entry.getDataOffset() + skipped, size, order)
                    : MappedBytes.unpacked(size, order, out -> {
                        for (long left = size; left > 0; left -= UNPACKED_AT_A_TIME) {
                            Progress.stopIfInterrupted();
                            IOUtils.copyLarge(in, out, 0, Math.min(left, UNPACKED_AT_A_TIME));
                        }
                    });
            return new StoredArray(
                    name,
                    Pattern.compile("\\d+")
                            .matcher(shape.group(1))
                            .results()
                            .map(each -> Integer.valueOf(each.group()))
                            .toList(),
                    kind,
                    Integer.parseInt("0" + type.group(3)) * (kind == 'U' ? Integer.BYTES : 1),
                    header.contains("'fortran_order': True"),
                    bytes);
        }
    }

    private static String latin(InputStream in, int count) throws IOException {
        return new String(in.readNBytes(count), StandardCharsets.ISO_8859_1);
    }

    /** Writes X as blocks × 2 × samples, y and snr. Each block is asked for once, in order. */
    public static void write(
            Path file, int samples, IntFunction<Iq> blocks, List<String> labels, List<Integer> snrsDb) {
        int letters = labels.stream().mapToInt(String::length).max().orElse(1);
        FileAccess.writeAtomically(file, out -> {
            try (var zip = new ZipOutputStream(out)) {
                zip.setLevel(0);
                start(zip, "X", "<f4", labels.size() + ", 2, " + samples);
                for (int index = 0; index < labels.size(); index++) {
                    Progress.stopIfInterrupted();
                    double[] iq = blocks.apply(index).iq;
                    put(
                            zip,
                            IntStream.range(0, iq.length)
                                    .map(at -> Float.floatToIntBits((float) iq[2 * (at % samples) + at / samples])));
                }
                start(zip, "y", "<U" + letters, labels.size() + ",");
                put(
                        zip,
                        labels.stream()
                                .flatMapToInt(label -> IntStream.of(
                                        Arrays.copyOf(label.codePoints().toArray(), letters))));
                start(zip, "snr", "<i4", labels.size() + ",");
                put(zip, snrsDb.stream().mapToInt(db -> db));
            }
        });
    }

    private static void start(ZipOutputStream zip, String name, String type, String shape) throws IOException {
        var entry = new ZipEntry(name + ".npy");
        // The same blocks make the same bytes, so stored runs stay valid.
        entry.setTime(0);
        zip.putNextEntry(entry);
        String header =
                "%-117s\n".formatted("{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + shape + "), }");
        zip.write((MAGIC + "\1\0" + (char) header.length() + "\0" + header).getBytes(StandardCharsets.ISO_8859_1));
    }

    private static void put(ZipOutputStream zip, IntStream words) throws IOException {
        int[] all = words.toArray();
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * all.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(all);
        zip.write(bytes.array());
    }
}
