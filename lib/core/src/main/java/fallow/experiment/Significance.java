package fallow.experiment;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Whether two methods differ by more than their seeds explain. */
final class Significance {
    static final double LEVEL = 0.05;

    private Significance() {}

    /** One group's metric minus another's on the seeds that both have. */
    static Interval paired(List<Run> runs, List<Run> others, String metric) {
        Map<Long, Double> partners = new HashMap<>();
        others.forEach(run -> partners.put(run.seed(), run.value(metric)));
        Interval difference = Interval.of(runs.stream()
                .mapToDouble(run -> run.value(metric) - partners.getOrDefault(run.seed(), Double.NaN))
                .toArray());
        return Remarks.trainedOnce(runs) || Remarks.trainedOnce(others) ? difference.withoutSpread() : difference;
    }

    /**
     * Holm's correction: where no difference is real, the chance that any corrected value is below 0.05 is at most
     * 5%. NaN stands for a test that was not made.
     */
    static double[] holm(double[] pValues) {
        List<Integer> rising = IntStream.range(0, pValues.length)
                .filter(test -> !Double.isNaN(pValues[test]))
                .boxed()
                .sorted(Comparator.comparingDouble(test -> pValues[test]))
                .toList();
        double[] corrected = pValues.clone();
        double highest = 0;
        for (int rank = 0; rank < rising.size(); rank++) {
            highest = Math.max(highest, Math.min(1, (rising.size() - rank) * pValues[rising.get(rank)]));
            corrected[rising.get(rank)] = highest;
        }
        return corrected;
    }
}
