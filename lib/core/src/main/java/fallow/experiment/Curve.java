package fallow.experiment;

import java.util.Arrays;
import java.util.List;

/** Points that one run measured: a learning curve, a ROC curve, a value per user. Keep it to a few hundred. */
public record Curve(List<Double> x, List<Double> y) {
    public Curve {
        x = CompactList.copyOf(x);
        y = CompactList.copyOf(y);
        if (x.size() != y.size()) {
            throw new IllegalArgumentException("a curve has " + x.size() + " x values and " + y.size() + " y values");
        }
    }

    public static Curve of(double[] x, double[] y) {
        return new Curve(
                Arrays.stream(x).boxed().toList(), Arrays.stream(y).boxed().toList());
    }
}
