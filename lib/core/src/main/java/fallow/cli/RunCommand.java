package fallow.cli;

import fallow.experiment.Experiment;
import fallow.experiment.Scenarios;
import fallow.input.Require;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "run", description = "Runs methods on a scenario and prints CSV.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class RunCommand implements Runnable {
    @Spec
    CommandSpec command;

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

    @Option(names = "--threads", paramLabel = "N", description = "Runs at a time (default: all cores).")
    @Nullable
    Integer threads;

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "A setting of the methods that have it.")
    List<String> settings = new ArrayList<>();

    @Option(names = "--vary", paramLabel = "NAME=A,B,C", description = "A scenario or method setting to sweep.")
    List<String> sweeps = new ArrayList<>();

    @Override
    public void run() {
        Experiment<?> experiment = Experiment.on(Scenarios.load(scenario));
        experiment = seeds == null ? experiment : experiment.seeds(seeds);
        experiment = firstSeed == null ? experiment : experiment.firstSeed(firstSeed);
        experiment = slots == null ? experiment : experiment.slots(slots);
        experiment = evalSlots == null ? experiment : experiment.evalSlots(evalSlots);
        experiment = threads == null ? experiment : experiment.threads(threads);
        for (String setting : settings) {
            String[] pair = nameAndValue("--set", setting);
            experiment = experiment.set(pair[0], pair[1]);
        }
        for (String sweep : sweeps) {
            String[] pair = nameAndValue("--vary", sweep);
            // A comma inside [...] belongs to a list such as powersMw=[1,10],[100].
            experiment = experiment.vary(pair[0], List.of(pair[1].split(",(?![^\\[]*])", -1)));
        }
        command.commandLine().getOut().print(experiment.run(methods).csv());
    }

    private static String[] nameAndValue(String option, String text) {
        String[] pair = text.split("=", 2);
        if (pair.length < 2 || pair[0].isBlank() || pair[1].isBlank()) {
            throw Require.refusal(option, "\"" + text + "\"", "name=value");
        }
        return pair;
    }
}
