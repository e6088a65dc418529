package fallow.cli;

import fallow.experiment.Scenarios;
import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.modulation.BlockSource;
import fallow.modulation.LabelledSet;
import fallow.modulation.ModulationKind;
import fallow.modulation.Neural;
import fallow.modulation.Score;
import fallow.modulation.TrainedNetwork;
import fallow.modulation.TrainingChanges;
import fallow.modulation.Transmission;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.numbers.NumberColumnFormatter;

@Command(
        name = "train",
        sortOptions = false,
        description = "Trains modulation classifiers for all SNRs, and writes a weights file for each.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields
final class TrainCommand implements Runnable {
    @Spec
    CommandSpec spec;

    @Parameters(
            paramLabel = "SCENARIO.json",
            description = "Names a dataset, or gives a channel, noise and block length.")
    Path file;

    @Option(names = "--method", split = ",", required = true, paramLabel = "NAME", description = "lstm, cnn or both.")
    List<String> methods;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "DIR",
            description = "Where the files, such as lstm-gaussian.json, are written.")
    Path folder;

    @Option(
            names = "--noise",
            split = ",",
            paramLabel = "TYPE",
            description = "Trains a network on each of these types of noise (default: the scenario's).")
    List<String> noises = new ArrayList<>();

    @Option(names = "--overwrite", description = "Replaces files that are there already.")
    boolean overwrite;

    @Option(names = "--seed", paramLabel = "N", description = "The seed (default: 1).")
    long seed = 1;

    @Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            description = "hidden, trainingBlocks, batch, learningRate, derotate, hardFromDb or hardToDb.")
    List<String> settings = new ArrayList<>();

    @Override
    public void run() {
        BlockSource scenario = Scenarios.load(file, BlockSource.class);
        if (scenario instanceof LabelledSet && !noises.isEmpty()) {
            throw new BadInputException("--noise is for simulated blocks; a dataset has its own");
        }
        List<BlockSource> sources = noises.isEmpty()
                ? List.of(scenario)
                : noises.stream()
                        .map(type -> Settings.with(scenario, "noise.type", type))
                        .distinct()
                        .toList();
        List<Neural> networks = methods.stream().map(this::network).distinct().toList();
        requireRoom(networks.stream()
                .flatMap(network -> sources.stream().map(source -> target(network, source)))
                .toList());
        for (Neural network : networks) {
            for (BlockSource source : sources) {
                TrainedNetwork trained = network.train(source, seed);
                save(trained, target(network, source));
                spec.commandLine().getOut().println(target(network, source) + " holds " + trained);
                if (source instanceof LabelledSet) {
                    report(trained.score(source, seed));
                }
            }
        }
    }

    /** Another command may have taken the name during the training. Both networks are then kept. */
    private void save(TrainedNetwork trained, Path target) {
        if (overwrite) {
            trained.save(target);
            return;
        }
        String tag = UUID.randomUUID().toString().substring(0, 8);
        Path own = folder.resolve(FilenameUtils.getBaseName(target.toString()) + "-" + tag + ".json");
        trained.save(own);
        if (!FileAccess.renameIfFree(own, target)) {
            throw new BadInputException("another command wrote it during the training; this network is in " + own)
                    .within(target);
        }
    }

    private void report(Score score) {
        PrintWriter out = spec.commandLine().getOut();
        out.printf(Locale.ROOT, "Accuracy on the blocks that it did not train on: %.3f%n", score.accuracy());
        Table bySnr = score.bySnr().setName("By SNR");
        bySnr.doubleColumn("accuracy").setPrintFormatter(NumberColumnFormatter.fixedWithGrouping(3));
        Stream.of(bySnr, score.confusion().setName("Blocks sent, and what they were taken for"))
                .filter(table -> !table.isEmpty())
                .forEach(table -> out.println("\n" + table.printAll()));
    }

    private Path target(Neural network, BlockSource source) {
        return folder.resolve(
                source instanceof LabelledSet set
                        ? network.name() + "-"
                                + FilenameUtils.getBaseName(set.dataset().file().toString()) + ".json"
                        : network.fileName(((Transmission) source).noise()));
    }

    /** Before the training, which a later refusal would waste. */
    private void requireRoom(List<Path> targets) {
        try {
            Files.createDirectories(folder);
            Files.delete(Files.createTempFile(folder, ".", ".part"));
        } catch (IOException fault) {
            throw FileAccess.failure(folder, fault);
        }
        for (Path target : targets) {
            if (!overwrite && Files.exists(target)) {
                throw new BadInputException("it exists; give another --out, or --overwrite").within(target);
            }
        }
    }

    private Neural network(String name) {
        if (!(new ModulationKind().method(name) instanceof Neural network)) {
            throw Require.refusal("--method", name, "lstm or cnn, as the others are not trained");
        }
        TrainingChanges changes = network.changes();
        for (var setting : Assignments.of("--set", settings).entrySet()) {
            changes = Settings.with(changes, setting.getKey(), setting.getValue());
        }
        return Settings.with(network, "changes", changes);
    }
}
