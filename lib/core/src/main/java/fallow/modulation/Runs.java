package fallow.modulation;

import fallow.experiment.RunContext;

/** Parts of a run. */
final class Runs {
    private Runs() {}

    /** The same run, whose progress fills only the stretch {@code from} to {@code to} of its bar. */
    static RunContext part(RunContext run, double from, double to) {
        return new RunContext(run.seed(), run.budget(), done -> run.progress().show(from + done * (to - from)));
    }
}
