package fallow.sharing.simulation;

import fallow.radio.Fading;
import fallow.sharing.Propagation;
import java.util.function.DoubleUnaryOperator;

/** The distribution of a path's fade, on a grid fine enough for means to about six digits. */
public final class Fades {
    private static final int CELLS = 4000;
    private static final double DEEPEST = 1e-7;
    private static final double HIGHEST = 64;

    private final double[] fades;
    private final double[] shares;

    Fades(Propagation paths) {
        if (paths.fading() == Fading.NONE) {
            fades = new double[] {1};
            shares = new double[] {1};
            return;
        }
        fades = new double[CELLS];
        shares = new double[CELLS];
        double ratio = StrictMath.pow(HIGHEST / DEEPEST, 1.0 / CELLS);
        double edge = DEEPEST;
        double above = 1;
        for (int cell = 0; cell < CELLS; cell++, edge *= ratio) {
            fades[cell] = edge * Math.sqrt(ratio);
            shares[cell] = above - paths.fading().shareAbove(paths.kFactor(), edge * ratio);
            above -= shares[cell];
        }
    }

    public double mean(DoubleUnaryOperator ofFade) {
        double mean = 0;
        for (int cell = 0; cell < fades.length; cell++) {
            mean += shares[cell] * ofFade.applyAsDouble(fades[cell]);
        }
        return mean;
    }
}
