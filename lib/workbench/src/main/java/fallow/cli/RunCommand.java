package fallow.cli;

import fallow.experiment.Experiment;
import fallow.experiment.Scenario;
import fallow.experiment.Scenarios;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        description = "Runs methods on scenarios and prints CSV.",
        sortOptions = false,
        footer = {
            "",
            "Example (docs/experiments.md has more):",
            "  fallow run band.json --method dqn,aloha --vary activeRate=0.2,1"
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class RunCommand implements Runnable {
    @Spec
    CommandSpec command;

    @Mixin
    SweepOptions sweep;

    @Option(names = "--threads", paramLabel = "N", description = "The most runs at a time (default: all cores).")
    @Nullable
    Integer threads;

    @Option(names = "--store", paramLabel = "DIR", description = "Keeps each finished run there, and resumes from it.")
    @Nullable
    Path store;

    @Override
    public void run() {
        Experiment<Scenario> experiment = sweep.experiment(Scenarios::load);
        experiment = threads == null ? experiment : experiment.threads(threads);
        experiment = store == null ? experiment : experiment.store(store);
        command.commandLine()
                .getOut()
                .print(experiment.run(sweep.plan(experiment, Scenarios::load)).csv());
    }
}
