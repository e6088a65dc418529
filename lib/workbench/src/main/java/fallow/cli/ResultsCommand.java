package fallow.cli;

import fallow.experiment.Results;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "results",
        description = "Prints the runs in a store as CSV, with a column for whatever differs among them.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class ResultsCommand implements Runnable {
    @Spec
    CommandSpec command;

    @Parameters(paramLabel = "DIR", description = "A folder that run --store or a notebook has filled.")
    Path store;

    @Override
    public void run() {
        command.commandLine().getOut().print(Results.load(store).csv());
    }
}
