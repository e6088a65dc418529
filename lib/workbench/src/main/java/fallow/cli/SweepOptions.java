package fallow.cli;

import fallow.experiment.Experiment;
import fallow.experiment.Scenario;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say which runs to do, here or on a cluster. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields
public final class SweepOptions {
    @Parameters(paramLabel = "SCENARIO.json", description = "The scenario file.")
    Path scenario;

    @Option(
            names = "--method",
            required = true,
            split = ",",
            paramLabel = "NAME",
            description = "Such as dqn,aloha. An unknown name lists those of the scenario's kind.")
    String[] methods;

    @Option(names = "--seeds", paramLabel = "N", description = "How many seeds (default: 5).")
    @Nullable
    Integer seeds;

    @Option(names = "--seed", paramLabel = "FIRST", description = "The first seed (default: 1).")
    @Nullable
    Integer firstSeed;

    @Option(
            names = "--slots",
            paramLabel = "N",
            description = "Training slots (default: the system's; 200000 for sharing).")
    @Nullable
    Integer slots;

    @Option(
            names = "--eval-slots",
            paramLabel = "N",
            description = "Evaluation slots (default: the system's; 50000 for sharing).")
    @Nullable
    Integer evalSlots;

    @Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            description = "A setting of the methods that have it, such as hidden=64. An unknown name lists them.")
    List<String> settings = new ArrayList<>();

    @Option(
            names = "--vary",
            paramLabel = "NAME=A,B,C",
            description = "A scenario or method setting to sweep. Several make a grid.")
    List<String> sweeps = new ArrayList<>();

    public Path scenarioFile() {
        return scenario;
    }

    public String[] methods() {
        return methods.clone();
    }

    public Experiment<?> experimentOn(Scenario loaded) {
        Experiment<?> experiment = Experiment.on(loaded);
        experiment = seeds == null ? experiment : experiment.seeds(seeds);
        experiment = firstSeed == null ? experiment : experiment.firstSeed(firstSeed);
        experiment = slots == null ? experiment : experiment.slots(slots);
        experiment = evalSlots == null ? experiment : experiment.evalSlots(evalSlots);
        for (var setting : Assignments.of("--set", settings).entrySet()) {
            experiment = experiment.set(setting.getKey(), setting.getValue());
        }
        for (var sweep : Assignments.of("--vary", sweeps).entrySet()) {
            experiment = experiment.vary(sweep.getKey(), values(sweep.getValue()));
        }
        return experiment;
    }

    /** Splits at commas, but for those inside a list or object such as {@code [1,10],[100]}. */
    private static List<String> values(String text) {
        List<String> values = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            depth += letter == '[' || letter == '{' ? 1 : letter == ']' || letter == '}' ? -1 : 0;
            if (letter == ',' && depth == 0) {
                values.add(text.substring(start, i));
                start = i + 1;
            }
        }
        values.add(text.substring(start));
        return values;
    }
}
