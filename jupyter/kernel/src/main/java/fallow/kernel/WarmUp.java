package fallow.kernel;

import fallow.experiment.Experiment;
import fallow.notebook.Views;
import fallow.plot.Plots;
import fallow.sharing.Band;
import fallow.sharing.Methods;
import java.util.List;
import jdk.jshell.SourceCodeAnalysis;
import tech.tablesaw.api.Table;

/** Work that the first cell would otherwise wait for. */
final class WarmUp {
    private static final int SLOTS = 4000;

    private WarmUp() {}

    /** Tablesaw searches all jars as it loads, which another core can do while the shell starts. */
    static Thread loadingTables() {
        var loader = new Thread(() -> Table.create("first"), "fallow-warm-up");
        loader.start();
        return loader;
    }

    /** Steps that get the compiler, the figures and the networks compiled. Each is short, since a cell may come. */
    static List<Runnable> whileIdle(SourceCodeAnalysis analysis) {
        return List.of(
                () -> analysis.analyzeType("Experiment.on(Band.markov(8)).run(dqn())", 0),
                () -> Views.of(Plots.bars(brief().run(Methods.aloha()))),
                () -> Views.of(Plots.learningCurves(brief().run(Methods.dqn()))),
                () -> Views.of(brief().run(Methods.drqn())),
                ShellInternals::resumeIndexing);
    }

    private static Experiment<Band> brief() {
        return Experiment.on(Band.markov(8).users(2)).seeds(1).slots(SLOTS).evalSlots(SLOTS);
    }
}
