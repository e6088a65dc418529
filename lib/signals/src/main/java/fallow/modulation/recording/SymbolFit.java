package fallow.modulation.recording;

import fallow.modulation.signal.Exponentials;
import fallow.modulation.signal.Iq;
import fallow.radio.Constellation;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Symbols of unit power fitted by EM as a·s·e^(jφ) + noise, with a few outliers. The phase φ may wander. At each
 * symbol it comes from the neighbours alone, so that following it cannot pull noise onto the points.
 */
final class SymbolFit {
    private static final int MOST_STEPS = 25;
    /** The phase is set anew only in the first steps, since each passes a little of a symbol's noise round to itself. */
    private static final int PHASE_STEPS = 3;

    private static final double SETTLED_NATS = 0.3;
    /** No more than this many gains like the last are still to come. */
    private static final double PATIENCE = 6;

    private static final int[] NEIGHBOURS = {10, 40, 160, 1 << 20};
    private static final double LEAST_NOISE = 1e-3;
    private static final double LEAST_OUTLIERS = 1e-3;

    private final Iq symbols;
    private final int count;
    /** The phase at each symbol, as I and Q. */
    private final double[] phases;

    private double amplitude;
    private double noise;
    private double outliers = 0.05;
    private double logLikelihood;
    private double gain;
    private double[] uses = {};

    private SymbolFit(Iq symbols, double kurtosis) {
        this.symbols = symbols;
        count = symbols.length();
        phases = new double[2 * count];
        double fourth = IntStream.range(0, count)
                .mapToDouble(n -> Math.pow(Math.min(6, symbols.power(n)), 2))
                .average()
                .orElseThrow();
        double signal = Math.sqrt(Math.max(0.75, Math.min(0.94, (2 - fourth) / Math.max(0.1, 2 - kurtosis))));
        amplitude = Math.sqrt(signal);
        noise = 1 - signal;
    }

    /** To a constellation, once the carrier is gone. It gives up when it has no hope of the likelihood to beat. */
    static SymbolFit of(Iq symbols, Constellation constellation, double toBeat) {
        Iq points = new Iq(IntStream.range(0, 2 * constellation.size())
                .mapToDouble(at -> at % 2 == 0 ? constellation.i(at / 2) : constellation.q(at / 2))
                .toArray());
        var fit = new SymbolFit(
                symbols, kurtosis(IntStream.range(0, points.length()).mapToDouble(points::power)));
        int order = constellation.symmetry();
        fit.follow(symbols.turned(-points.harmonicAngle(order) / order, 0).harmonic(order));
        fit.takeRoots(order);
        for (int step = 0; step <= PHASE_STEPS || fit.rising(step); step++) {
            double[] pulls = fit.stepOnPoints(points);
            if (step > 0 && fit.logLikelihood + PATIENCE * Math.abs(fit.gain) + 0.1 * fit.count < toBeat) {
                break;
            } else if (step < PHASE_STEPS) {
                fit.follow(pulls);
            }
        }
        return fit;
    }

    /** To equally likely rings of unit mean power, on which the phase is anything. One of radius 0 is noise alone. */
    static SymbolFit ofRings(Iq symbols, double... radii) {
        var fit = new SymbolFit(symbols, kurtosis(DoubleStream.of(radii).map(radius -> radius * radius)));
        fit.noise = radii[0] == 0 ? 1 : fit.noise;
        for (int step = 0; step < 2 || fit.rising(step); step++) {
            fit.stepOnRings(radii);
        }
        return fit;
    }

    private boolean rising(int step) {
        return step < MOST_STEPS && gain > SETTLED_NATS;
    }

    private static double kurtosis(DoubleStream powers) {
        return powers.map(power -> power * power).average().orElseThrow();
    }

    /** Sets each phase to that of its neighbours' terms, over the reach that predicts the terms best. */
    private void follow(double[] terms) {
        var i = new RunningSums(count, n -> terms[2 * n]);
        var q = new RunningSums(count, n -> terms[2 * n + 1]);
        var trial = new double[2 * count];
        double most = Double.NEGATIVE_INFINITY;
        for (int reach : NEIGHBOURS) {
            double agreement = 0;
            for (int n = 0; n < count; n++) {
                double sumI = i.sum(n - reach, n + reach + 1) - terms[2 * n] + 1e-12;
                double sumQ = q.sum(n - reach, n + reach + 1) - terms[2 * n + 1];
                double scale = 1 / Math.sqrt(sumI * sumI + sumQ * sumQ);
                trial[2 * n] = sumI * scale;
                trial[2 * n + 1] = sumQ * scale;
                agreement += trial[2 * n] * terms[2 * n] + trial[2 * n + 1] * terms[2 * n + 1];
            }
            if (agreement > most) {
                most = agreement;
                System.arraycopy(trial, 0, phases, 0, trial.length);
            }
        }
    }

    private void takeRoots(int order) {
        double angle = 0;
        for (int at = 0; at < phases.length; at += 2) {
            double step = Math.atan2(phases[at + 1], phases[at]) - angle;
            angle += step - 2 * Math.PI * Math.rint(step / (2 * Math.PI));
            phases[at] = Math.cos(angle / order);
            phases[at + 1] = Math.sin(angle / order);
        }
    }

    /** One step of EM. It gives each symbol times the conjugate of its expected point. */
    private double[] stepOnPoints(Iq points) {
        double[] turned = steadied(symbols).iq;
        var pulls = new double[2 * count];
        var weights = new double[points.length()];
        var sums = new Sums();
        uses = new double[weights.length];
        double precision = 1 / noise;
        for (int n = 0; n < count; n++) {
            double total = 0;
            for (int k = 0; k < weights.length; k++) {
                double i = turned[2 * n] - amplitude * points.iq[2 * k];
                double q = turned[2 * n + 1] - amplitude * points.iq[2 * k + 1];
                weights[k] = Exponentials.decay((i * i + q * q) * precision);
                total += weights[k];
            }
            double scale = sums.addSymbol(symbols.power(n), total, weights.length);
            double i = 0;
            double q = 0;
            for (int k = 0; k < weights.length; k++) {
                double weight = scale * weights[k];
                uses[k] += weight;
                i += weight * points.iq[2 * k];
                q += weight * points.iq[2 * k + 1];
            }
            sums.cross += turned[2 * n] * i + turned[2 * n + 1] * q;
            pulls[2 * n] = symbols.iq[2 * n] * i + symbols.iq[2 * n + 1] * q;
            pulls[2 * n + 1] = symbols.iq[2 * n + 1] * i - symbols.iq[2 * n] * q;
        }
        sums.maximise(IntStream.range(0, uses.length)
                .mapToDouble(k -> uses[k] * points.power(k))
                .sum());
        return pulls;
    }

    /** The same for rings, whose density is Rice's. The two Bessel terms are approximations, good to 1%. */
    private void stepOnRings(double[] radii) {
        var sums = new Sums();
        double energy = 0;
        for (int n = 0; n < count; n++) {
            double size = Math.sqrt(symbols.power(n));
            double total = 0;
            double cross = 0;
            double own = 0;
            for (double radius : radii) {
                double x = 2 * size * amplitude * radius / noise;
                double scaledI0 = (1 + Exponentials.decay(2 * x))
                        / 2
                        * (1 + 0.24273 * x * x)
                        / ((1 + 0.43023 * x * x) * Math.sqrt(Math.sqrt(1 + x * x / 4)));
                double miss = size - amplitude * radius;
                double weight = Exponentials.decay(miss * miss / noise) * scaledI0;
                double i1OverI0 = x / (0.5 + Math.sqrt(x * x + 0.25 + 2 / (1 + x * x / 8)));
                total += weight;
                cross += weight * size * radius * i1OverI0;
                own += weight * radius * radius;
            }
            double scale = sums.addSymbol(size * size, total, radii.length);
            sums.cross += scale * cross;
            energy += scale * own;
        }
        sums.maximise(energy);
    }

    /** What one E-step gathers for its M-step. */
    private final class Sums {
        double cross;
        private double power;
        private double inliers;
        private double logarithm = -count * Math.log(Math.PI);
        private double product = 1;

        /** Gives the factor that turns the symbol's weights, whose sum is {@code total}, into probabilities. */
        double addSymbol(double ownPower, double total, int weights) {
            double prior = (1 - outliers) / (weights * noise);
            double density = prior * total + outliers / ((1 + ownPower) * (1 + ownPower));
            product *= density;
            if (product < 1e-200 || product > 1e200) {
                logarithm += Math.log(product);
                product = 1;
            }
            inliers += prior * total / density;
            power += ownPower * prior * total / density;
            return prior / density;
        }

        void maximise(double energyOfPoints) {
            gain = logarithm + Math.log(product) - logLikelihood;
            logLikelihood += gain;
            amplitude = Math.max(0, cross / (energyOfPoints + 1e-12));
            noise = Math.max(LEAST_NOISE, (power - amplitude * cross) / (inliers + 1e-12));
            outliers = Math.max(LEAST_OUTLIERS, Math.min(0.5, 1 - inliers / count));
        }
    }

    /** Samples, one for each symbol, without the phase. */
    Iq steadied(Iq samples) {
        var iq = new double[2 * count];
        for (int at = 0; at < iq.length; at += 2) {
            iq[at] = samples.iq[at] * phases[at] + samples.iq[at + 1] * phases[at + 1];
            iq[at + 1] = samples.iq[at + 1] * phases[at] - samples.iq[at] * phases[at + 1];
        }
        return new Iq(iq);
    }

    /** The symbols without the phase, at the scale of the constellation. */
    Iq points() {
        return new Iq(DoubleStream.of(steadied(symbols).iq)
                .map(part -> part / (amplitude + 1e-9))
                .toArray());
    }

    double logLikelihood() {
        return logLikelihood;
    }

    /** Among the symbols that are no outliers. */
    double snr() {
        return amplitude * amplitude / noise;
    }

    double outliers() {
        return outliers;
    }

    /** The share of the points that would have this entropy if they were used evenly. */
    double shareUsed() {
        double total = DoubleStream.of(uses).sum();
        return Math.exp(DoubleStream.of(uses)
                        .map(use -> use > 0 ? use / total * Math.log(total / use) : 0)
                        .sum())
                / uses.length;
    }
}
