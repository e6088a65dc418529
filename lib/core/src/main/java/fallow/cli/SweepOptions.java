package fallow.cli;

import fallow.experiment.Experiment;
import fallow.experiment.Scenario;
import fallow.input.BadInputException;
import fallow.input.Require;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say which runs to do, here or on a cluster. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields
public final class SweepOptions {
    @Parameters(paramLabel = "SCENARIO.json", description = "The scenario file.")
    Path scenario;

    @Option(names = "--method", required = true, split = ",", paramLabel = "NAME", description = "The methods.")
    String[] methods;

    @Option(names = "--seeds", paramLabel = "N", description = "How many seeds (default 5).")
    @Nullable
    Integer seeds;

    @Option(names = "--seed", paramLabel = "FIRST", description = "The first seed (default 1).")
    @Nullable
    Integer firstSeed;

    @Option(names = "--slots", paramLabel = "N", description = "Training slots.")
    @Nullable
    Integer slots;

    @Option(names = "--eval-slots", paramLabel = "N", description = "Evaluation slots.")
    @Nullable
    Integer evalSlots;

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "A setting of the methods that have it.")
    List<String> settings = new ArrayList<>();

    @Option(names = "--vary", paramLabel = "NAME=A,B,C", description = "A scenario or method setting to sweep.")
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
        Set<String> named = new HashSet<>();
        for (String setting : settings) {
            String[] pair = nameAndValue("--set", setting);
            if (!named.add(pair[0])) {
                throw new BadInputException("--set " + pair[0] + " is given twice; keep one");
            }
            experiment = experiment.set(pair[0], pair[1]);
        }
        for (String sweep : sweeps) {
            String[] pair = nameAndValue("--vary", sweep);
            experiment = experiment.vary(pair[0], values(pair[1]));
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

    private static String[] nameAndValue(String option, String text) {
        String[] pair = text.split("=", 2);
        if (pair.length < 2 || pair[0].isBlank() || pair[1].isBlank()) {
            throw Require.refusal(option, "\"" + text + "\"", "name=value");
        }
        return new String[] {pair[0].strip(), pair[1]};
    }
}
