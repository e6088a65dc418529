package fallow.radio;

import fallow.input.Require;
import java.util.random.RandomGenerator;

/** Log-normal shadowing between one device and several stations, correlated by exp(−metres moved / decorrelation). */
public final class Shadowing {
    private final float deviationDb;
    private final double decorrelationMetres;
    private final GaussMarkov paths;
    private double lastMetres = Double.NaN;

    public Shadowing(int stations, double deviationDb, double decorrelationMetres, RandomGenerator random) {
        this.deviationDb = (float) Require.between("deviationDb", deviationDb, 0, 100);
        this.decorrelationMetres = Require.positive("decorrelationMetres", decorrelationMetres, 1e9);
        paths = new GaussMarkov(stations, random);
    }

    public void move(double metres) {
        if (metres != lastMetres) {
            lastMetres = Require.between("the metres moved", metres, 0, Double.MAX_VALUE);
            paths.correlate(StrictMath.exp(-metres / decorrelationMetres));
        }
        paths.step();
    }

    /** The loss beyond the median. */
    public float db(int station) {
        return deviationDb * paths.values[station];
    }
}
