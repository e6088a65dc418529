package fallow.experiment;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Points that one run measured: a learning curve, a ROC curve, a value per user. Keep it to a few hundred. */
public record Curve(List<Double> x, List<Double> y) {
    public Curve {
        x = CompactList.copyOf(x);
        y = CompactList.copyOf(y);
        if (x.size() != y.size()) {
            throw new IllegalArgumentException("a curve has " + x.size() + " x values and " + y.size() + " y values");
        }
    }

    /** Each point as the mean of those within {@code reach} places, and of fewer near the ends so as to stay centred. */
    Curve smoothed(int reach) {
        return new Curve(
                x,
                IntStream.range(0, y.size())
                        .mapToObj(at -> {
                            int near = Math.min(reach, Math.min(at, y.size() - 1 - at));
                            return y.subList(at - near, at + near + 1).stream()
                                    .mapToDouble(value -> value)
                                    .filter(value -> !Double.isNaN(value))
                                    .average()
                                    .orElse(Double.NaN);
                        })
                        .toList());
    }

    public static Curve of(double[] x, double[] y) {
        return new Curve(
                Arrays.stream(x).boxed().toList(), Arrays.stream(y).boxed().toList());
    }
}
