package fallow.modulation.dataset;

import fallow.experiment.Progress;
import fallow.input.FileAccess;
import fallow.modulation.signal.Iq;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a labelled set as NumPy's .npz. */
public final class Npz {
    private static final String MAGIC = "\u0093NUMPY";

    private Npz() {}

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
