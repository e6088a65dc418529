package fallow.modulation.likelihood;

import fallow.experiment.Progress;
import fallow.modulation.signal.Exponentials;
import fallow.modulation.signal.Iq;
import fallow.radio.NoiseLaw;
import java.util.Arrays;

/**
 * The likelihood of a block under any {@link NoiseLaw}. In correlated noise the innovation is y(n) − a·y(n − 1) − μ_k +
 * a·μ_j, which depends on the symbol before, so the sum over all sequences is a hidden Markov model's forward pass.
 */
public final class Trellis {
    /** A symbol less likely than this is not followed further. */
    private static final double UNLIKELY = 1e-6;

    final int size;
    /** Set by {@link #weigh}: the symbols before that are followed, and how many they are. */
    final int[] followed;

    int followedCount;
    /** Set by {@link #weigh}, at [row·size + k] for the symbol k after {@code followed[row]}: |innovation|². */
    final double[] energies;
    /** Likewise, the innovation's scaled density as background and as an impulse. */
    final double[] asBackground;

    final double[] asImpulse;

    private final double[] y;
    private final int width;
    private final double[] centroids;
    private final NoiseLaw noise;
    private final boolean remembers;
    private final double backgroundCost;
    private final double impulseCost;
    private final double[] target;

    /** @param pairs whether to follow the symbol before even in white noise, where it changes nothing */
    Trellis(Iq samples, Iq centroids, NoiseLaw noise, boolean pairs) {
        this.centroids = centroids.iq;
        this.noise = noise;
        y = samples.iq;
        int rx = samples.antennas();
        width = 2 * rx;
        size = centroids.length();
        remembers = pairs || noise.correlation() != 0;
        followed = new int[remembers ? size : 1];
        energies = new double[followed.length * size];
        asBackground = new double[energies.length];
        asImpulse = new double[energies.length];
        target = new double[width];
        backgroundCost =
                rx * StrictMath.log(Math.PI * noise.backgroundPower()) - StrictMath.log1p(-noise.impulseShare());
        impulseCost = rx * StrictMath.log(Math.PI * noise.impulsePower()) - StrictMath.log(noise.impulseShare());
    }

    /** Of a block whose centroids and noise law are known. */
    public static double logLikelihood(Iq samples, Iq centroids, NoiseLaw noise) {
        return new Trellis(samples, centroids, noise, false).forward(new double[2][centroids.length()]);
    }

    /** The block's log-likelihood. Row n modulo its length of {@code beliefs} gets P(symbol n | samples up to n). */
    double forward(double[][] beliefs) {
        int length = y.length / width;
        double logLikelihood = width * StrictMath.log(firstScale()) - length * StrictMath.log(size);
        for (int symbol = 0; symbol < length; symbol++) {
            double[] before = beliefs[Math.floorMod(symbol - 1, beliefs.length)];
            double[] now = beliefs[symbol % beliefs.length];
            logLikelihood -= weigh(symbol, before);
            logLikelihood += StrictMath.log(normalise(reach(symbol, before, now)));
        }
        return logLikelihood;
    }

    /** After {@link #weigh}, fills and returns {@code now} with each symbol's density summed over those before. */
    double[] reach(int symbol, double[] before, double[] now) {
        Arrays.fill(now, 0);
        for (int row = 0; row < followedCount; row++) {
            double prior = remembers && symbol > 0 ? before[followed[row]] : 1;
            for (int k = 0, at = row * size; k < size; k++, at++) {
                now[k] += prior * (asBackground[at] + asImpulse[at]);
            }
        }
        return now;
    }

    /** Sets the densities of one symbol, scaled so that the largest is 1, and gives the scale's logarithm. */
    double weigh(int symbol, double[] before) {
        Progress.stopIfInterrupted();
        followedCount = 1;
        if (remembers && symbol > 0) {
            followedCount = 0;
            for (int j = 0; j < size; j++) {
                if (before[j] > UNLIKELY) {
                    followed[followedCount++] = j;
                }
            }
        }
        double least = Double.POSITIVE_INFINITY;
        for (int row = 0; row < followedCount; row++) {
            least = Math.min(least, setEnergies(symbol, row));
        }
        double perBackground = 1 / noise.backgroundPower();
        double perImpulse = 1 / noise.impulsePower();
        double leastCost = Math.min(least * perBackground + backgroundCost, least * perImpulse + impulseCost);
        for (int at = 0; at < followedCount * size; at++) {
            asBackground[at] = Exponentials.decay(energies[at] * perBackground + backgroundCost - leastCost);
            asImpulse[at] = Exponentials.decay(energies[at] * perImpulse + impulseCost - leastCost);
        }
        return leastCost;
    }

    /** Sets one row's energies, and gives the least. */
    private double setEnergies(int symbol, int row) {
        for (int part = 0; part < width; part++) {
            int at = symbol * width + part;
            double lastNoise = symbol == 0 ? 0 : y[at - width] - centroids[followed[row] * width + part];
            target[part] = y[at] - noise.correlation() * lastNoise;
        }
        double scale = symbol == 0 ? firstScale() * firstScale() : 1;
        double least = Double.POSITIVE_INFINITY;
        for (int k = 0; k < size; k++) {
            double i = target[0] - centroids[k * width];
            double q = target[1] - centroids[k * width + 1];
            double energy = i * i + q * q;
            for (int part = 2; part < width; part++) {
                double gap = target[part] - centroids[k * width + part];
                energy += gap * gap;
            }
            energy *= scale;
            energies[row * size + k] = energy;
            least = energy < least ? energy : least;
        }
        return least;
    }

    /** e(0)/u(0) */
    private double firstScale() {
        return Math.sqrt(1 - noise.correlation() * noise.correlation());
    }

    /** Scales the terms to a sum of 1, and gives their sum before. */
    static double normalise(double[] terms) {
        double sum = 0;
        for (double term : terms) {
            sum += term;
        }
        double scale = 1 / sum;
        for (int k = 0; k < terms.length; k++) {
            terms[k] *= scale;
        }
        return sum;
    }
}
