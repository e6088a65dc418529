package fallow.sensing.detection;

import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.sensing.Detection;
import fallow.sensing.Detector;
import fallow.sensing.math.Roc;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;

/** Monte Carlo trials of a detector. On one seed, detectors of equal smoothing see the same blocks. */
public final class Trials {
    private static final double LEAST_SIMULATED_RATE = 1e-5;
    private static final int LEAST_ALARMS = 200;

    private Trials() {}

    public static Outcome run(Detector detector, Detection scenario, RunContext run) {
        double threshold = detector.threshold(scenario, run.part(0, 0.5));
        Detector.Statistic statistic = detector.statistic(scenario);
        var blocks = new BlockSimulator(scenario, detector.smoothing(), run.random("blocks"));
        SplittableRandom noise = run.random("noise power");
        int trials = run.budget().shortened(scenario.trials());
        double[] idle = new double[trials];
        double[] busy = new double[trials];
        for (int trial = 0; trial < trials; trial++) {
            run.progress().report(0.5 + 0.5 * trial / trials);
            idle[trial] = statistic.of(blocks.noise(scenario.noiseAt(noise.nextDouble())));
            busy[trial] = statistic.of(blocks.signalInNoise(scenario.noiseAt(noise.nextDouble())));
        }
        var roc = new Roc(idle, busy);
        return new Outcome(
                Map.of(Roc.DETECTION, roc.detection(threshold), Roc.FALSE_ALARM, roc.falseAlarm(threshold)),
                roc.curves());
    }

    /** The highest of the thresholds that simulated noise of each power calls for. No trial sees these blocks. */
    public static double simulatedThreshold(
            Detector detector, Detection scenario, RunContext run, double... noisePowers) {
        if (scenario.falseAlarm() < LEAST_SIMULATED_RATE) {
            throw Require.refusal(
                    "falseAlarm",
                    Require.plain(scenario.falseAlarm()),
                    "at least " + Require.plain(LEAST_SIMULATED_RATE) + " where the threshold is simulated");
        }
        Detector.Statistic statistic = detector.statistic(scenario);
        var blocks = new BlockSimulator(scenario, detector.smoothing(), run.random("threshold"));
        int count =
                Math.max(2 * run.budget().shortened(scenario.trials()), (int) (LEAST_ALARMS / scenario.falseAlarm()));
        double threshold = Double.NEGATIVE_INFINITY;
        double[] values = new double[count];
        for (int level = 0; level < noisePowers.length; level++) {
            for (int i = 0; i < count; i++) {
                run.progress().report((level + (double) i / count) / noisePowers.length);
                values[i] = statistic.of(blocks.noise(noisePowers[level]));
            }
            threshold = Math.max(threshold, thresholdFrom(values, scenario.falseAlarm()));
        }
        return threshold;
    }

    /**
     * The k-th largest of n values on noise, for k = ⌊rate · (n + 1)⌋. Whatever the noise's law, a fresh value exceeds
     * it with probability at most k / (n + 1).
     */
    static double thresholdFrom(double[] onNoise, double rate) {
        int rank = (int) (rate * (onNoise.length + 1) + 1e-9);
        if (rank == 0) {
            throw new BadInputException("the noise fills " + onNoise.length + " blocks; a falseAlarm of "
                    + Require.plain(rate) + " needs " + Require.plain(Math.ceil(1 / rate - 1 - 1e-9))
                    + ". Give more noise, fewer samples per block or a higher falseAlarm");
        }
        return Roc.sorted(Arrays.copyOf(onNoise, onNoise.length))[onNoise.length - rank];
    }
}
