package fallow.bench;

import fallow.input.BadInputException;
import fallow.input.Require;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs suites and prints their figures as Markdown tables. */
@Command(name = "fallow bench", description = "Times Fallow. Run it on an otherwise idle machine.")
public final class Main implements Callable<Integer> {
    private static final GauntletSuite GAUNTLET = new GauntletSuite();
    private static final List<Suite> SUITES = List.of(
            new TrainingSuite(),
            new KernelSuite(),
            new WideSuite(),
            new AccessSuite(),
            new PowerSuite(),
            new BanditSuite(),
            new InterfaceSuite(),
            new PythonSuite(),
            new SensingSuite(),
            new ModulationSuite(),
            new RecordingSuite(),
            GAUNTLET);

    @Parameters(
            paramLabel = "SUITE",
            completionCandidates = Names.class,
            description = "Any of ${COMPLETION-CANDIDATES} (default: all but gauntlet).")
    List<String> chosen = new ArrayList<>();

    @Option(names = "--peers", description = "Also times the Python peers on the same cores, and prints ratios.")
    boolean peers;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main()).addMixin("gauntlet", GAUNTLET).execute(arguments));
    }

    @Override
    public Integer call() {
        List<String> names = SUITES.stream().map(Suite::name).toList();
        try {
            chosen.stream().filter(name -> !names.contains(name)).findAny().ifPresent(name -> {
                throw Require.unknown("suite", name, names);
            });
            var bench = new Bench(peers);
            bench.describeMachine();
            SUITES.stream()
                    .filter(suite -> chosen.isEmpty() ? !suite.equals(GAUNTLET) : chosen.contains(suite.name()))
                    .forEach(suite -> suite.run(bench));
            return 0;
        } catch (BadInputException fault) {
            System.err.println("fallow: " + fault.getMessage());
            return 2;
        }
    }

    static final class Names extends ArrayList<String> {
        Names() {
            super(SUITES.stream().map(Suite::name).toList());
        }
    }
}
