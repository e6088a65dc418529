package fallow.bench;

import fallow.measurement.Occupancy;
import fallow.measurement.Spectrogram;
import fallow.measurement.SyntheticBand;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.commons.lang3.ArrayUtils;

/** Files to occupancy and a waterfall, beside the time that pandas takes only to read them. */
final class RecordingSuite implements Suite {
    private static final String CORES = "0,1";
    private static final List<String> TO_OCCUPANCY = List.of("--channels", "8");
    private static final long MEGABYTE = 1_000_000;

    private record Shape(int binsPerChannel, int megabytes) {}

    @Override
    public String name() {
        return "recordings";
    }

    @Override
    public void run(Bench bench) {
        Bench.inFolder(folder -> measure(bench, folder));
    }

    private static void measure(Bench bench, Path folder) throws IOException {
        bench.fallow(CORES, List.of("--version"));
        bench.table(
                "Recordings to occupancy: seconds. The command has a 512 MB heap, and its time includes start-up",
                "File",
                "MB",
                "Command",
                "Library, warm",
                "pandas.read_csv",
                "Ratio to the command");
        Path sweeps = folder.resolve("sweeps.csv");
        for (Shape shape : List.of(new Shape(128, 10), new Shape(128, 1000), new Shape(1, 100))) {
            new SyntheticBand(1000, shape.binsPerChannel(), 1).write(sweeps);
            repeatUpTo(sweeps, shape.megabytes());
            time(
                    bench,
                    "Sweeps, " + 4 * shape.binsPerChannel() + " bins a line",
                    sweeps,
                    TO_OCCUPANCY,
                    () -> toOccupancy(sweeps));
        }

        Path trace = folder.resolve("trace.csv");
        new SyntheticBand(2_000_000, 1, 1).truth().save(trace, Occupancy.One.IDLE);
        time(bench, "Trace, 8 channels", trace, List.of(), () -> Occupancy.read(trace, Occupancy.One.IDLE));

        Path samples = Files.write(folder.resolve("samples.cu8"), toneInNoise());
        repeatUpTo(samples, 1000);
        time(bench, "I/Q, cu8", samples, TO_OCCUPANCY, () -> toOccupancy(samples));
    }

    /** Prints a row, and then deletes the file. */
    private static void time(Bench bench, String title, Path file, List<String> options, Runnable library)
            throws IOException {
        List<String> command = new ArrayList<>(
                List.of("env", "JDK_JAVA_OPTIONS=-Xmx512m", bench.file("fallow"), "inspect", file.toString()));
        command.addAll(options);
        double ours = bench.command(CORES, command).seconds();
        double warm = Files.size(file) < 500 * MEGABYTE ? Bench.steadySeconds(3, library) : Bench.seconds(library);
        double theirs = bench.peers() && file.toString().endsWith(".csv")
                ? bench.python(CORES, "pandas_read.py", file.toString())
                        .json()
                        .get("seconds")
                        .asDouble()
                : Double.NaN;
        bench.row(title, Files.size(file) / MEGABYTE, ours, warm, theirs, theirs / ours);
        Files.delete(file);
    }

    private static void toOccupancy(Path file) {
        Spectrogram recording = Spectrogram.read(file);
        recording.occupancy(recording.plan(8));
    }

    /** Appends the file to itself, without its leading comment, since making fresh noise would take longest of all. */
    private static void repeatUpTo(Path file, int megabytes) throws IOException {
        byte[] part = Files.readAllBytes(file);
        int start = part[0] == '#' ? ArrayUtils.indexOf(part, (byte) '\n') + 1 : 0;
        try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
            while (Files.size(file) < megabytes * MEGABYTE) {
                out.write(part, start, part.length - start);
            }
        }
    }

    private static byte[] toneInNoise() {
        var random = new Random(1);
        var bytes = new byte[1 << 22];
        for (int i = 0; i < bytes.length; i++) {
            double tone = i < bytes.length / 2 ? 40 * Math.cos(0.3 * i) : 0;
            bytes[i] = (byte) Math.round(127.5 + tone + 5 * random.nextGaussian());
        }
        return bytes;
    }
}
