package fallow.sensing.math;

import fallow.experiment.Curve;
import fallow.input.BadInputException;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;

/** How well scores tell a busy channel from an idle one. A rate over no cases is NaN. */
public final class Roc {
    public static final String DETECTION = "detection";
    public static final String FALSE_ALARM = "false_alarm";
    public static final String CURVE = "roc";

    private final double[] idle;
    private final double[] busy;

    /** Takes the arrays over, and sorts them. */
    public Roc(double[] idle, double[] busy) {
        this.idle = sorted(idle);
        this.busy = sorted(busy);
    }

    /** Of each case's score and whether it was busy. */
    public static Roc of(double[] scores, boolean[] isBusy) {
        int[] counts = new int[2];
        for (boolean each : isBusy) {
            counts[each ? 1 : 0]++;
        }
        double[][] byClass = {new double[counts[0]], new double[counts[1]]};
        for (int i = 0; i < scores.length; i++) {
            int label = isBusy[i] ? 1 : 0;
            byClass[label][--counts[label]] = scores[i];
        }
        return new Roc(byClass[0], byClass[1]);
    }

    /** Sorts in place, and refuses NaN. */
    public static double[] sorted(double[] scores) {
        Arrays.sort(scores);
        if (scores.length > 0 && Double.isNaN(scores[scores.length - 1])) {
            throw new BadInputException("a score is NaN; every score must be a number");
        }
        return scores;
    }

    /** Where every curve is sampled, so that seeds can be averaged. Steps are finer at low rates. */
    public static double[] falseAlarms() {
        return IntStream.rangeClosed(1, 1000)
                .filter(step -> step % (step <= 10 ? 1 : step <= 100 ? 10 : 25) == 0)
                .mapToDouble(step -> step / 1000.0)
                .toArray();
    }

    public double detection(double threshold) {
        return (double) above(busy, threshold) / busy.length;
    }

    public double falseAlarm(double threshold) {
        return (double) above(idle, threshold) / idle.length;
    }

    public double accuracy(double threshold) {
        return (double) (above(busy, threshold) + idle.length - above(idle, threshold)) / (busy.length + idle.length);
    }

    /** The threshold with the best accuracy on these scores: midway between two of them, or infinite. */
    public double bestThreshold() {
        double best = Double.NEGATIVE_INFINITY;
        for (double score : idle) {
            best = accuracy(score) > accuracy(best) ? score : best;
        }
        int detected = above(busy, best);
        return detected == 0 ? Double.POSITIVE_INFINITY : (best + busy[busy.length - detected]) / 2;
    }

    /** The chance that a busy case outscores an idle one, with ties as a half. */
    public double auc() {
        long halves = 0;
        int below = 0;
        int notAbove = 0;
        for (double score : busy) {
            while (below < idle.length && idle[below] < score) {
                below++;
            }
            while (notAbove < idle.length && idle[notAbove] <= score) {
                notAbove++;
            }
            halves += below + notAbove;
        }
        return halves / (2.0 * idle.length * busy.length);
    }

    /** Detection against false alarm, where there are cases of both kinds. */
    public Map<String, Curve> curves() {
        if (idle.length == 0 || busy.length == 0) {
            return Map.of();
        }
        double[] rates = falseAlarms();
        return Map.of(
                CURVE,
                Curve.of(rates, Arrays.stream(rates).map(this::detectionAt).toArray()));
    }

    /** Tied scores are split at random, which joins the curve's corners with straight lines. */
    private double detectionAt(double rate) {
        if (rate == 1) {
            return 1;
        }
        double threshold = idle[idle.length - 1 - (int) (rate * idle.length)];
        double under = Math.nextDown(threshold);
        double tied = falseAlarm(under) - falseAlarm(threshold);
        double share = tied == 0 ? 0 : (rate - falseAlarm(threshold)) / tied;
        return detection(threshold) + share * (detection(under) - detection(threshold));
    }

    private static int above(double[] sorted, double threshold) {
        int low = 0;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] > threshold) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return sorted.length - low;
    }
}
