package fallow.spark;

import fallow.cli.Main;
import fallow.cli.SweepOptions;
import fallow.experiment.Job;
import fallow.experiment.Plan;
import fallow.experiment.Scenario;
import fallow.experiment.Scenarios;
import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.input.Json;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** The driver. It checks the sweep before it asks for executors, and prints the CSV once every run is in. */
@Command(
        name = "fallow-spark.jar",
        description = "Runs methods on a scenario on Spark and prints CSV.",
        mixinStandardHelpOptions = true,
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields
public final class SparkRun implements Runnable {
    @Spec
    CommandSpec command;

    @Mixin
    SweepOptions options;

    public static void main(String[] arguments) {
        var out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        var err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
        System.exit(Main.execute(new CommandLine(new SparkRun()), out, err, arguments));
    }

    @Override
    public void run() {
        List<Sweep.ScenarioFile> files = new ArrayList<>();
        Plan<?> plan = options.plan(file -> {
            Scenario scenario = Scenarios.load(file);
            files.add(Sweep.ScenarioFile.of(scenario, FileAccess.folderOf(file)));
            return scenario;
        });
        List<String> arguments =
                List.copyOf(command.commandLine().getParseResult().originalArgs());
        var sweep = new Sweep(arguments, files, Sweep.digest(plan), List.of());
        try (var spark = new JavaSparkContext(new SparkConf().setIfMissing("spark.app.name", "Fallow"))) {
            while (plan.isTuning()) {
                List<String> round = perform(spark, sweep, plan);
                sweep = sweep.after(round);
                plan = plan.next(Sweep.parsed(round));
            }
            command.commandLine()
                    .getOut()
                    .print(plan.results(Sweep.parsed(perform(spark, sweep, plan)))
                            .csv());
        }
    }

    /** Spark gives one result for each task, in order, however often it had to start that task. */
    private static List<String> perform(JavaSparkContext spark, Sweep sweep, Plan<?> plan) {
        int jobs = plan.jobs().size();
        List<String> answers =
                List.copyOf(spark.parallelize(IntStream.range(0, jobs).boxed().toList(), jobs)
                        .map(sweep::perform)
                        .collect());
        Optional<String> refusal = answers.stream().filter(Sweep::isRefusal).findFirst();
        if (refusal.isPresent()) {
            Map<Integer, Job.Finished> finished = new HashMap<>();
            IntStream.range(0, jobs)
                    .filter(job -> !Sweep.isRefusal(answers.get(job)))
                    .forEach(job -> finished.put(job, Sweep.parsed(answers.get(job))));
            plan.rescue(finished);
            throw new BadInputException(Json.literal(refusal.get()).textValue());
        }
        return answers;
    }
}
