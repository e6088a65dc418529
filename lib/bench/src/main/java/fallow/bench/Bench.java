package fallow.bench;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.input.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.incubator.vector.FloatVector;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.Uncheck;

/** What every suite uses: timing, child processes on chosen cores, and the report. */
record Bench(boolean peers) {
    private static final Path HOME = Path.of(Objects.requireNonNull(System.getProperty("fallow.home")));
    private static final boolean CAN_PIN = Files.isExecutable(Path.of("/usr/bin/taskset"));

    /** A child process's standard output, and the time from its start to its end. */
    record Finished(String output, double seconds) {
        /** The JSON on the last line, which is how the peers answer. */
        JsonNode json() {
            return Json.literal(output.strip().lines().reduce("", (earlier, later) -> later));
        }
    }

    /** A file of the checkout. */
    String file(String relativePath) {
        return HOME.resolve(relativePath).toString();
    }

    /** Runs {@code ./fallow} on cores such as "0" or "0,1". */
    Finished fallow(String cores, List<String> arguments) {
        return command(
                cores,
                Stream.concat(Stream.of(file("fallow")), arguments.stream()).toList());
    }

    /** Runs a class of the benchmarks in a JVM like this one. */
    Finished java(String cores, Class<?> main, String argument) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classPath = System.getProperty("java.class.path");
        return command(
                cores,
                List.of(
                        java,
                        "@" + file("jvm.options"),
                        "-Dfallow.home=" + HOME,
                        "-cp",
                        classPath,
                        main.getName(),
                        argument));
    }

    /** Runs a script of {@code peers/} in the peers' environment. */
    Finished python(String cores, String script, String... arguments) {
        String python = Objects.requireNonNull(System.getProperty("fallow.python"));
        return command(
                cores,
                Stream.concat(Stream.of(python, "-B", file("peers/" + script)), Stream.of(arguments))
                        .toList());
    }

    Finished command(String cores, List<String> words) {
        List<String> pinned = new ArrayList<>(CAN_PIN ? List.of("taskset", "-c", cores) : List.of());
        pinned.addAll(words);
        try {
            Path errors = Files.createTempFile("fallow-bench", ".log");
            try {
                long startNanos = System.nanoTime();
                Process child = new ProcessBuilder(pinned)
                        .redirectError(errors.toFile())
                        .start();
                String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
                if (child.waitFor() != 0) {
                    throw new IllegalStateException(String.join(" ", words) + " failed:\n" + Files.readString(errors));
                }
                return new Finished(output, (System.nanoTime() - startNanos) / 1e9);
            } finally {
                Files.delete(errors);
            }
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        } catch (InterruptedException interrupt) {
            throw new CancellationException("interrupted");
        }
    }

    /** Does work in a new folder, and then deletes it. */
    static void inFolder(IOConsumer<Path> work) {
        Uncheck.run(() -> {
            Path folder = Files.createTempDirectory("fallow-bench");
            try {
                work.accept(folder);
            } finally {
                PathUtils.deleteDirectory(folder);
            }
        });
    }

    static double seconds(Runnable work) {
        long startNanos = System.nanoTime();
        work.run();
        return (System.nanoTime() - startNanos) / 1e9;
    }

    /** The median time of {@code repeats} calls, after one more that warms the JIT up. */
    static double steadySeconds(int repeats, Runnable work) {
        work.run();
        double[] times = new double[repeats];
        Arrays.setAll(times, unused -> seconds(work));
        Arrays.sort(times);
        return times[repeats / 2];
    }

    void describeMachine() {
        System.out.println(System.getProperty("os.name") + " on " + System.getProperty("os.arch") + ", "
                + Runtime.getRuntime().availableProcessors() + " cores, "
                + FloatVector.SPECIES_PREFERRED.vectorBitSize()
                + "-bit vectors, Java " + Runtime.version().feature()
                + (CAN_PIN ? "." : ". There is no taskset here, so a peer may use more cores than its row says."));
    }

    /** Starts a table. */
    void table(String title, String... columns) {
        System.out.println("\n### " + title + "\n");
        row((Object[]) columns);
        row(Collections.nCopies(columns.length, "---").toArray());
    }

    /** A double has three significant digits, and NaN is empty. */
    void row(Object... cells) {
        System.out.println(Stream.of(cells).map(Bench::text).collect(Collectors.joining(" | ", "| ", " |")));
    }

    private static String text(Object cell) {
        if (cell instanceof Double number) {
            return Double.isFinite(number)
                    ? BigDecimal.valueOf(number).round(new MathContext(3)).toPlainString()
                    : "";
        }
        return cell instanceof Integer count ? String.format(Locale.ROOT, "%,d", count) : cell.toString();
    }
}
