package fallow.spark;

import fallow.cli.SweepOptions;
import fallow.experiment.Job;
import fallow.experiment.Plan;
import fallow.experiment.Progress;
import fallow.experiment.Scenario;
import fallow.experiment.Scenarios;
import fallow.experiment.store.Fingerprints;
import fallow.experiment.store.UntraceableException;
import fallow.input.BadInputException;
import fallow.input.Json;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import picocli.CommandLine;

/**
 * What the driver sends to its executors, from which each makes the same {@link Plan}.
 *
 * @param files in the order in which the options read them
 * @param digest of the first plan's scenarios and methods and the files that they name, as the driver sees them
 * @param rounds what the jobs of each round of tuning so far gave, from which the present plan follows
 */
record Sweep(List<String> arguments, List<ScenarioFile> files, String digest, List<List<String>> rounds)
        implements Serializable {
    /** A scenario as JSON, whose paths are relative to {@code folder}. */
    record ScenarioFile(String json, String folder) implements Serializable {
        static ScenarioFile of(Scenario scenario, Path folder) {
            return new ScenarioFile(Scenarios.toJson(scenario, folder).toString(), folder.toString());
        }

        Scenario load() {
            return Scenarios.fromJson(Json.literal(json), Path.of(folder));
        }
    }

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

    /** Does one of the plan's jobs. It gives JSON: the {@link Job.Finished}, or the text of its refusal. */
    String perform(int job) {
        Plan<?> plan = PLANS.computeIfAbsent(this, Sweep::plan);
        try {
            return Json.tree(plan.perform(job, Progress.NONE)).toString();
        } catch (BadInputException refusal) {
            // Thrown, it would make Spark try the run again and then drop every other run's result.
            return Json.tree(Objects.toString(refusal.getMessage())).toString();
        }
    }

    Sweep after(List<String> round) {
        return new Sweep(
                arguments,
                files,
                digest,
                Stream.concat(rounds.stream(), Stream.of(round)).toList());
    }

    static boolean isRefusal(String answer) {
        return answer.startsWith("\"");
    }

    static Job.Finished parsed(String answer) {
        return Json.bind(Json.literal(answer), Job.Finished.class, Path.of(""));
    }

    static List<Job.Finished> parsed(List<String> answers) {
        return answers.stream().map(Sweep::parsed).toList();
    }

    private Plan<?> plan() {
        var options = new SweepOptions();
        new CommandLine(options).setExpandAtFiles(false).parseArgs(arguments.toArray(String[]::new));
        Iterator<ScenarioFile> inOrder = files.iterator();
        Plan<?> plan = options.plan(file -> inOrder.next().load());
        if (!digest(plan).equals(digest)) {
            throw new BadInputException("a worker's copy of a file that the sweep names differs from the driver's");
        }
        for (List<String> round : rounds) {
            plan = plan.next(parsed(round));
        }
        return plan;
    }
}
