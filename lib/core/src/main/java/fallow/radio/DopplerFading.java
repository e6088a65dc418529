package fallow.radio;

import fallow.input.Require;
import java.util.random.RandomGenerator;

/**
 * Rayleigh fading with a memory, between one device and several stations. From one moment to the next, a path's complex
 * gain is correlated by ρ = J₀(2π·metres moved / wavelength), as in Jakes's model.
 */
public final class DopplerFading {
    private static final double LIGHT_METRES_PER_NANOSECOND = 0.3;

    private final double wavelengthMetres;
    private final GaussMarkov parts;
    private double lastMetres = Double.NaN;

    public DopplerFading(int stations, double carrierGhz, RandomGenerator random) {
        wavelengthMetres = LIGHT_METRES_PER_NANOSECOND / Require.between("carrierGhz", carrierGhz, 0.001, 1000);
        parts = new GaussMarkov(2 * stations, random);
    }

    public void move(double metres) {
        if (metres != lastMetres) {
            lastMetres = Require.between("the metres moved", metres, 0, 1e4 * wavelengthMetres);
            parts.correlate(besselJ0(2 * Math.PI * metres / wavelengthMetres));
        }
        parts.step();
    }

    /** The power gain, a ratio of mean 1. */
    public float gain(int station) {
        float inPhase = parts.values[2 * station];
        float quadrature = parts.values[2 * station + 1];
        return (inPhase * inPhase + quadrature * quadrature) / 2;
    }

    /** The mean of cos(x·sin θ) over a quarter turn. For this smooth, periodic function a few points are exact. */
    static double besselJ0(double x) {
        int points = 4 + (int) (x / 2);
        double sum = 0;
        for (int point = 0; point < points; point++) {
            sum += StrictMath.cos(x * StrictMath.sin(Math.PI / 2 * (point + 0.5) / points));
        }
        return sum / points;
    }
}
