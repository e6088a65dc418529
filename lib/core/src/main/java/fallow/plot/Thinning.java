package fallow.plot;

import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Chooses which points of a long series a figure keeps. */
final class Thinning {
    static final int MAX_LINE_POINTS = 600;
    static final int MAX_MARKERS = 3000;

    private Thinning() {}

    /** The ends, and the lowest and highest point of each stretch, so that no peak is lost. */
    static int[] extremes(double[] y) {
        if (y.length <= MAX_LINE_POINTS) {
            return IntStream.range(0, y.length).toArray();
        }
        int stretches = MAX_LINE_POINTS / 2 - 1;
        IntStream.Builder kept = IntStream.builder().add(0).add(y.length - 1);
        for (int stretch = 0; stretch < stretches; stretch++) {
            int lowest = start(stretch, stretches, y.length);
            int highest = lowest;
            for (int i = lowest, end = start(stretch + 1, stretches, y.length); i < end; i++) {
                lowest = y[i] < y[lowest] || Double.isNaN(y[lowest]) ? i : lowest;
                highest = y[i] > y[highest] || Double.isNaN(y[highest]) ? i : highest;
            }
            kept.add(lowest).add(highest);
        }
        return kept.build().sorted().distinct().toArray();
    }

    /** One point of each stretch. Its place in the stretch varies, so that a periodic order leaves no group out. */
    static int[] sample(int count) {
        int kept = Math.min(count, MAX_MARKERS);
        var random = new SplittableRandom(1);
        return IntStream.range(0, kept)
                .map(i -> random.nextInt(start(i, kept, count), start(i + 1, kept, count)))
                .toArray();
    }

    /** Where a part begins, when {@code count} items are cut into nearly equal parts. */
    static int start(int part, int parts, int count) {
        return (int) ((long) part * count / parts);
    }
}
