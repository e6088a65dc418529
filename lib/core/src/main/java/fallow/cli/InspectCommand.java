package fallow.cli;

import fallow.input.BadInputException;
import fallow.input.Json;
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

    @Parameters(paramLabel = "FILE", description = "A trace, power sweeps, SigMF, WAV or raw I/Q.")
    Path file;

    @Option(names = "--json", description = "Prints one JSON object.")
    boolean json;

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
        return samples.given() ? Inspection.of(samples.open(file)) : Inspection.of(file);
    }

    private Inspection divide(Channels wanted) {
        Trace trace = wanted.trace;
        Occupancy.One one = trace == null ? Occupancy.One.IDLE : trace.one();
        if (trace != null && Files.exists(trace.file)) {
            throw new BadInputException("it exists; --save writes only a new file").within(trace.file);
        }
        Spectrogram levels = samples.given() ? Spectrogram.of(samples.open(file)) : Spectrogram.read(file);
        ChannelPlan plan = levels.plan(wanted.count);
        double thresholdDb = wanted.thresholdDb == null ? levels.thresholdDb(plan) : wanted.thresholdDb;
        Occupancy occupancy = levels.occupancy(plan, thresholdDb);
        if (trace != null) {
            occupancy.save(trace.file, one);
        }
        return Inspection.of(levels).with(occupancy, thresholdDb);
    }
}
