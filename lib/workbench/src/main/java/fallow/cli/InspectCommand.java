package fallow.cli;

import fallow.input.BadInputException;
import fallow.input.Json;
import fallow.measurement.ChannelLevels;
import fallow.measurement.ChannelPlan;
import fallow.measurement.Inspection;
import fallow.measurement.Occupancy;
import fallow.measurement.Spectrogram;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "inspect", description = "Says what a measurement file holds.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class InspectCommand implements Runnable {
    @Spec
    CommandSpec command;

    @Parameters(paramLabel = "FILE", description = "A trace, power sweeps, a table of levels, or samples.")
    Path file;

    @Option(names = "--json", description = "Prints one JSON object.")
    boolean json;

    @Option(
            names = "--units",
            paramLabel = "UNITS",
            description = "Of a table of levels that does not state them, such as MHz,dBm.")
    String units = "";

    @Mixin
    SampleOptions samples;

    @ArgGroup(exclusive = false)
    @Nullable
    Channels channels;

    static final class Channels {
        @Option(
                names = "--channels",
                required = true,
                paramLabel = "N",
                description = "Divides sweeps or samples into equal channels and prints their duty cycles.")
        int count;

        @Option(
                names = "--threshold",
                paramLabel = "DB",
                description = "Busy above this (default: estimated from the noise floor).")
        @Nullable
        Double thresholdDb;

        @Option(
                names = "--noise",
                paramLabel = "FILE",
                description = "Takes the floor from a recording of noise alone, made with the same settings.")
        @Nullable
        Path noise;

        @Option(names = "--stream", paramLabel = "N", description = "Of samples that have several (default: 0).")
        int stream;

        @ArgGroup(exclusive = false)
        @Nullable
        Trace trace;
    }

    static final class Trace {
        @Option(
                names = "--save",
                required = true,
                paramLabel = "TRACE.csv",
                description = "Writes each channel's idle and busy slots to this new file.")
        Path file;

        @Option(
                names = "--one",
                required = true,
                paramLabel = "idle|busy",
                description = "Whether 1 means idle or busy in the saved file.")
        String one;

        Occupancy.One one() {
            return (Occupancy.One) Json.bind(Json.literal(one), Occupancy.One.class, "--one", Path.of(""));
        }
    }

    @Override
    public void run() {
        Inspection inspection = channels == null ? describe() : divide(channels);
        command.commandLine().getOut().println(json ? inspection.json() : inspection.toString());
    }

    private Inspection describe() {
        if (!units.isEmpty()) {
            return Inspection.of(read(file, 0));
        }
        return samples.given() ? Inspection.of(samples.open(file)) : Inspection.of(file);
    }

    private Inspection divide(Channels wanted) {
        Trace trace = wanted.trace;
        Occupancy.One one = trace == null ? Occupancy.One.IDLE : trace.one();
        if (trace != null && Files.exists(trace.file)) {
            throw new BadInputException("it exists; --save writes only a new file").within(trace.file);
        }
        if (wanted.thresholdDb != null && wanted.noise != null) {
            throw new BadInputException("give --threshold or --noise, not both");
        }
        Spectrogram recording = read(file, wanted.stream);
        ChannelPlan plan = recording.plan(wanted.count);
        Occupancy occupancy;
        Inspection inspection;
        if (wanted.thresholdDb != null) {
            occupancy = recording.occupancy(plan, wanted.thresholdDb);
            inspection = Inspection.of(recording).with(occupancy, wanted.thresholdDb);
        } else {
            ChannelLevels levels = wanted.noise == null
                    ? recording.levels(plan)
                    : recording.levels(plan, read(wanted.noise, wanted.stream));
            occupancy = levels.occupancy();
            inspection = Inspection.of(recording).with(occupancy, levels);
        }
        if (trace != null) {
            occupancy.save(trace.file, one);
        }
        return inspection;
    }

    private Spectrogram read(Path recording, int stream) {
        boolean ofSamples = samples.given() || stream != 0;
        if (ofSamples && !units.isEmpty()) {
            throw new BadInputException("--units is for a table of levels, and the other options are for samples");
        }
        return ofSamples ? Spectrogram.of(samples.open(recording), stream) : Spectrogram.read(recording, units);
    }
}
