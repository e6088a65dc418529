package fallow.cli;

import fallow.env.SlottedScenario;
import fallow.experiment.Experiment;
import fallow.experiment.Method;
import fallow.experiment.Plan;
import fallow.experiment.Range;
import fallow.experiment.Scenario;
import fallow.input.BadInputException;
import fallow.input.Json;
import fallow.input.Require;
import fallow.learn.Strategy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say which runs to do, here or on a cluster. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields
public final class SweepOptions {
    @Parameters(
            paramLabel = "SCENARIO.json",
            arity = "1..*",
            description = "The scenario file. Several get the column scenario, which has their names.")
    List<Path> files;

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
            description = "A setting of the scenario or the methods to sweep, or slots. Several make a grid.")
    List<String> sweeps = new ArrayList<>();

    @Option(
            names = "--tune",
            paramLabel = "N",
            description = "Gives each method N trials of its settings, on other seeds, and runs the best.")
    @Nullable
    Integer trials;

    @Option(
            names = "--range",
            paramLabel = "NAME=A..B",
            description = "What --tune searches for a setting: A..B, or A,B,C. ppo:NAME is for one method.")
    List<String> ranges = new ArrayList<>();

    @Option(
            names = "--train-on",
            paramLabel = "FILE",
            description = "Trains each seed's learners on that scenario, and measures them on this one.")
    @Nullable
    Path trainOn;

    /** The checked runs. {@code load} reads a scenario file. */
    public Plan<Scenario> plan(Function<Path, Scenario> load) {
        return plan(experiment(load), load);
    }

    Plan<Scenario> plan(Experiment<Scenario> experiment, Function<Path, Scenario> load) {
        if (trainOn == null) {
            return experiment.plan(methods);
        }
        SlottedScenario source = slotted(trainOn, load);
        files.forEach(file -> slotted(file, load));
        return experiment.plan(trainedOn(source));
    }

    private static SlottedScenario slotted(Path file, Function<Path, Scenario> load) {
        if (load.apply(file) instanceof SlottedScenario slotted) {
            return slotted;
        }
        throw new BadInputException(file + ": --train-on needs a system whose users act slot by slot");
    }

    /** A fixed rule has nothing to train, and runs as it is. Each method refuses a scenario of another system. */
    @SuppressWarnings("unchecked")
    private List<Method<Scenario>> trainedOn(SlottedScenario source) {
        return Stream.of(methods)
                .<Method<?>>map(source.kind()::method)
                .<Method<?>>map(method ->
                        method instanceof Strategy learner && learner.floor().isPresent()
                                ? learner.trainedOn(source)
                                : method)
                .map(method -> (Method<Scenario>) method)
                .toList();
    }

    Experiment<Scenario> experiment(Function<Path, Scenario> load) {
        Experiment<Scenario> experiment =
                files.size() == 1 ? Experiment.on(load.apply(files.get(0))) : Experiment.on(named(load));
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
        if (trials == null && !ranges.isEmpty()) {
            throw new BadInputException("--range says what to search, and needs --tune N");
        }
        Range[] searched = Assignments.of("--range", ranges).entrySet().stream()
                .map(range -> range(range.getKey(), range.getValue()))
                .toArray(Range[]::new);
        return trials == null ? experiment : experiment.tune(trials, searched);
    }

    /** By their files' names, or by their paths where two names are alike. */
    private Map<String, Scenario> named(Function<Path, Scenario> load) {
        Function<Path, String> name = file -> FilenameUtils.getBaseName(file.toString());
        boolean distinct = files.stream().map(name).distinct().count() == files.size();
        Map<String, Scenario> scenarios = new LinkedHashMap<>();
        for (Path file : files) {
            if (scenarios.put(distinct ? name.apply(file) : file.toString(), load.apply(file)) != null) {
                throw new BadInputException(file + " is given twice; keep one");
            }
        }
        return scenarios;
    }

    private static Range range(String setting, String text) {
        String[] ends = text.split("\\.\\.", -1);
        if (ends.length == 1) {
            return Range.of(setting, values(text));
        } else if (ends.length > 2
                || !Stream.of(ends).allMatch(end -> Json.literal(end).isNumber())) {
            throw Require.refusal("--range " + setting, text, "two numbers, as in 0.001..0.1, or a list, as in 16,32");
        }
        return Range.between(
                setting,
                Json.literal(ends[0]).doubleValue(),
                Json.literal(ends[1]).doubleValue());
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
