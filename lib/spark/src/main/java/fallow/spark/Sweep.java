package fallow.spark;

import fallow.cli.SweepOptions;
import fallow.experiment.Job;
import fallow.experiment.Plan;
import fallow.experiment.Progress;
import fallow.experiment.Scenarios;
import fallow.experiment.store.Fingerprints;
import fallow.experiment.store.UntraceableException;
import fallow.input.BadInputException;
import fallow.input.Json;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import picocli.CommandLine;

/**
 * What the driver sends to its executors, from which each makes the same {@link Plan}.
 *
 * @param scenario the scenario as JSON, whose paths are relative to {@code folder}
 * @param digest of the plan's scenarios and methods and the files that they name, as the driver sees them
 */
record Sweep(List<String> arguments, String scenario, String folder, String digest) implements Serializable {
    private static final Map<Sweep, Plan<?>> PLANS = new ConcurrentHashMap<>();

    static String digest(Plan<?> plan) {
        try {
            return new Fingerprints()
                    .of(plan.jobs().stream()
                            .map(job -> List.of(job.scenario(), job.method()))
                            .distinct()
                            .toList())
                    .digest();
        } catch (UntraceableException unreadable) {
            throw new BadInputException("the sweep cannot run on the cluster, because " + unreadable.getMessage());
        }
    }

    /** Does one of the plan's jobs, and gives its {@link Job.Finished} as JSON. */
    String perform(int job) {
        return Json.tree(PLANS.computeIfAbsent(this, Sweep::plan).perform(job, Progress.NONE))
                .toString();
    }

    private Plan<?> plan() {
        var options = new SweepOptions();
        new CommandLine(options).setExpandAtFiles(false).parseArgs(arguments.toArray(String[]::new));
        Plan<?> plan = options.experimentOn(Scenarios.fromJson(Json.literal(scenario), Path.of(folder)))
                .plan(options.methods());
        if (!digest(plan).equals(digest)) {
            throw new BadInputException("a worker's copy of a file that the sweep names differs from the driver's");
        }
        return plan;
    }
}
