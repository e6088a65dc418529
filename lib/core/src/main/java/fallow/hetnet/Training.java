package fallow.hetnet;

import fallow.experiment.Curve;
import fallow.experiment.LearningCurves;
import fallow.experiment.RunContext;
import java.util.Map;

/** A controller with the curves of the training slots that led to it. */
record Training(Controller trained, Map<String, Curve> curves) implements Controller {
    static final int USUAL_SLOTS = 6000;
    /** How much of a run's progress comes before its evaluation. */
    static final double SHARE_OF_RUN = 0.95;

    /** Calls {@code playSlot}, which steps the downlink once, for each training slot. */
    static Controller run(Downlink downlink, RunContext run, Runnable playSlot, Controller trained) {
        int slots = run.budget().trainingSlots(USUAL_SLOTS);
        var curves = new LearningCurves();
        var stretch = new Tally();
        for (int done = 1; done <= slots; done++) {
            playSlot.run();
            stretch.add(downlink);
            if (LearningCurves.due(done, slots)) {
                curves.add(done, stretch.metrics());
                stretch = new Tally();
            }
            run.progress().report(SHARE_OF_RUN * done / slots);
        }
        return new Training(trained, curves.byMetric());
    }

    @Override
    public void request(Downlink downlink) {
        trained.request(downlink);
    }
}
