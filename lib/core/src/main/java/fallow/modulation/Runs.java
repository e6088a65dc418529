package fallow.modulation;

import fallow.experiment.Budget;
import fallow.experiment.Host;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import java.util.function.Function;

/** Runs outside an experiment, and parts of a run. */
final class Runs {
    private Runs() {}

    /** Does the work behind a progress bar of its own. */
    static <T> T alone(String title, long seed, Function<RunContext, T> work) {
        try (Progress bar = Host.current().progress(title)) {
            return work.apply(new RunContext(seed, Budget.standard(), bar));
        }
    }

    /** The same run, whose progress fills only the stretch {@code from} to {@code to} of its bar. */
    static RunContext part(RunContext run, double from, double to) {
        return new RunContext(run.seed(), run.budget(), done -> run.progress().show(from + done * (to - from)));
    }
}
