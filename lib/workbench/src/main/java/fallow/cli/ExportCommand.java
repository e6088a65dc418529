package fallow.cli;

import fallow.export.Onnx;
import fallow.learn.TrainedAgents;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "export", description = "Writes trained agents as ONNX files, one for each user.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class ExportCommand implements Runnable {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "AGENTS.json", description = "Saved agents of a built-in learner with a network.")
    Path file;

    @Option(names = "--out", required = true, paramLabel = "DIR", description = "Gets user_0.onnx and so on.")
    Path folder;

    @Override
    public void run() {
        Onnx.export(TrainedAgents.load(file), folder).forEach(spec.commandLine().getOut()::println);
    }
}
