package fallow.spark;

import fallow.cli.Main;
import fallow.cli.SweepOptions;
import fallow.experiment.Job;
import fallow.experiment.Plan;
import fallow.experiment.Scenario;
import fallow.experiment.Scenarios;
import fallow.input.FileAccess;
import fallow.input.Json;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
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
        Scenario scenario = Scenarios.load(options.scenarioFile());
        Plan<?> plan = options.experimentOn(scenario).plan(options.methods());
        Path folder = FileAccess.folderOf(options.scenarioFile());
        var sweep = new Sweep(
                List.copyOf(command.commandLine().getParseResult().originalArgs()),
                Scenarios.toJson(scenario, folder).toString(),
                folder.toString(),
                Sweep.digest(plan));
        List<Job.Finished> finished = perform(sweep, plan.jobs().size()).stream()
                .map(text -> Json.bind(Json.literal(text), Job.Finished.class, folder))
                .toList();
        command.commandLine().getOut().print(plan.results(finished).csv());
    }

    /** Spark gives one result for each task, in order, however often it had to start that task. */
    private static List<String> perform(Sweep sweep, int jobs) {
        try (var spark = new JavaSparkContext(new SparkConf().setIfMissing("spark.app.name", "Fallow"))) {
            return spark.parallelize(IntStream.range(0, jobs).boxed().toList(), jobs)
                    .map(sweep::perform)
                    .collect();
        }
    }
}
