package fallow.sensing;

import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.sensing.math.Roc;
import java.lang.management.ManagementFactory;
import java.util.Map;

/** One rule trained and scored on one seed. Its CPU times leave out the simulation of the reports. */
record Evaluation(Outcome outcome, double trainSeconds, double secondsPerDecision) {
    static final String ACCURACY = "accuracy";
    static final String AUC = "auc";

    static Evaluation of(FusionRule rule, SensorNetwork network, RunContext run) {
        Reports training = network.training(run);
        double start = cpuSeconds();
        FusionModel model = rule.train(network, training, run.part(0, 0.5));
        double trainSeconds = cpuSeconds() - start;

        int count = run.budget().shortened(network.testReports());
        double[][] snrs = network.snrs();
        double[] scores = new double[count];
        boolean[] busy = new boolean[count];
        double scoringSeconds = 0;
        for (int done = 0; done < count; done += Energies.BATCH) {
            run.progress().report(0.5 + 0.5 * done / count);
            int size = Math.min(Energies.BATCH, count - done);
            Reports batch = Reports.draw(network, snrs, size, run.random("test reports", done));
            start = cpuSeconds();
            double[] ofBatch = model.scores(batch.energies());
            scoringSeconds += cpuSeconds() - start;
            if (ofBatch.length != size) {
                throw new BadInputException("the model gave " + ofBatch.length + " scores for " + size + " reports");
            }
            System.arraycopy(ofBatch, 0, scores, done, size);
            System.arraycopy(batch.labels(), 0, busy, done, size);
        }
        Roc roc = Roc.of(scores, busy);
        var metrics = Map.of(
                ACCURACY,
                roc.accuracy(0),
                AUC,
                roc.auc(),
                Roc.DETECTION,
                roc.detection(0),
                Roc.FALSE_ALARM,
                roc.falseAlarm(0));
        return new Evaluation(new Outcome(metrics, roc.curves()), trainSeconds, scoringSeconds / count);
    }

    private static double cpuSeconds() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9;
    }
}
