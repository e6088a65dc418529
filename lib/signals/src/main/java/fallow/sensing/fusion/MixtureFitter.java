package fallow.sensing.fusion;

import fallow.experiment.RunContext;
import fallow.math.Kernels;
import fallow.sensing.Energies;
import fallow.sensing.fusion.GaussianMixture.Component;
import fallow.sensing.math.Roc;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.math3.special.Gamma;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.apache.commons.statistics.distribution.GammaDistribution;

/** Expectation maximisation for a {@link GaussianMixture}. Responsibilities are held as [component][report]. */
final class MixtureFitter {
    private static final int MAX_STEPS = 200;
    private static final double TOLERANCE_PER_REPORT = 1e-3;
    private static final double LEAST_REPORTS = 1e-6;
    private static final double LEAST_VARIANCE = 1e-9;

    /** In log-likelihood. Akaike's 1 lets some splits of the idle reports through; 2 drops rare patterns. */
    private static final double COST_OF_PARAMETER = 1.5;

    /** Starts cut the reports into bands of total energy at quantiles to these powers: the idle share is unknown. */
    private static final double[] BAND_POWERS = {1, 3, 0.2};

    /** Of the progress bar, for K-means and for each of the four starts. */
    private static final double START_SHARE = 0.2;

    /** A band is quiet where its median report is within so many standard deviations of the noise's. */
    private static final double QUIET_DEVIATIONS = 0.2;

    /** Or, where reports are few, within this over the root of their number: about five standard errors. */
    private static final double QUIET_ERRORS = 6;

    private static final double SELDOM_IDLE_POWER = 5;

    /** A fit that finds a quiet band less idle than this has taken a part of the noise for an owner. */
    private static final double LEAST_IDLE_SHARE = 0.7;

    /** On a quiet band, the share of the reports that the busy components start from. */
    private static final double LOUDEST_SHARE = 0.02;

    private final Energies energies;
    private final int samples;

    /** The mean in dB of an energy of noise alone, whose plain mean is 1. */
    private final double noiseDb;

    /** The variance in dB², which is the same at every level. */
    private final double noiseVariance;

    private final RunContext run;
    private final int count;
    private final double[][] bySensor;
    private final double[] meanSquares;
    private double done = START_SHARE;

    /** What a fit takes from the noise, and not from the reports. */
    private enum Held {
        NOTHING,
        LEVEL,
        LEVEL_AND_SPREAD
    }

    private record Fit(GaussianMixture mixture, double logLikelihood) {}

    MixtureFitter(Energies energies, int samples, RunContext run) {
        this.samples = samples;
        noiseDb = 10 / Math.log(10) * (Gamma.digamma(samples) - Math.log(samples));
        noiseVariance = Math.pow(10 / Math.log(10), 2) * Gamma.trigamma(samples);
        this.energies = energies;
        this.run = run;
        count = energies.count();
        bySensor = new double[energies.sensors()][];
        Arrays.setAll(bySensor, sensor -> Kernels.widened(energies.ofSensor(sensor)));
        meanSquares = Arrays.stream(bySensor)
                .mapToDouble(values -> Kernels.dot(values, 0, values, 0, count) / count)
                .toArray();
    }

    /** The best fit from a K-means start and from bands of total energy, with at most so many components. */
    GaussianMixture fit(int components) {
        Fit best = refine(aroundCentres(Clusters.centres(energies, components, run.part(0, START_SHARE))));
        for (double power : BAND_POWERS) {
            done += START_SHARE;
            best = better(best, refine(inBands(components, power)));
        }
        // A spare component tends to split the idle reports, half of which would then count as busy.
        while (best.mixture().size() > 2) {
            Fit merged = refine(withLowestMerged(best.mixture()));
            if (criterion(merged) < criterion(best)) {
                break;
            }
            best = merged;
        }
        return withIdleAtNoise(components, best).mixture();
    }

    /**
     * Where one class is rare, a free fit does better by splitting the other, and then calls much of it wrong. So the
     * idle component is held at the noise, unless that fits far worse: then the energies are in other units.
     */
    private Fit withIdleAtNoise(int components, Fit free) {
        boolean quiet = medianAboveNoise() < Math.max(QUIET_DEVIATIONS, QUIET_ERRORS / Math.sqrt(count));
        Fit held = quiet ? onQuietBand(components, free) : onUsedBand(components, free);
        // Noise in dB is skewed, the more so with few samples, and a free fit gains up to about this by following it.
        double skewGain = count * 0.5 / samples;
        return criterion(free) - held.logLikelihood() > skewGain ? free : held;
    }

    private Fit onQuietBand(int components, Fit free) {
        Fit loudest = refine(loudestApart(components), Held.LEVEL);
        // The free fit may have found a faint owner, whose reports are not among the loudest.
        Fit moved = refine(responsibilities(free.mixture()), Held.LEVEL);
        boolean better = moved.logLikelihood() > loudest.logLikelihood() + COST_OF_PARAMETER * (bySensor.length + 1);
        return better && moved.mixture().lowest().share() > LEAST_IDLE_SHARE ? moved : loudest;
    }

    /** A faint owner that is mostly on and a louder one that is mostly off give the same mean, but not the same spread. */
    private Fit onUsedBand(int components, Fit free) {
        return Stream.of(
                        responsibilities(free.mixture()),
                        inBands(components, 1),
                        inBands(components, SELDOM_IDLE_POWER))
                .map(start -> refine(start, Held.LEVEL_AND_SPREAD))
                .reduce(this::better)
                .orElseThrow();
    }

    /** In standard deviations, along the direction in which all sensors rise together. */
    private double medianAboveNoise() {
        double noiseMedianDb =
                10 * Math.log10(GammaDistribution.of(samples, 1.0 / samples).inverseCumulativeProbability(0.5));
        return IntStream.range(0, bySensor.length)
                        .mapToDouble(sensor -> (new Median().evaluate(bySensor[sensor]) - noiseMedianDb)
                                / Math.sqrt(energies.variance(sensor)))
                        .sum()
                / Math.sqrt(bySensor.length);
    }

    private Fit better(Fit first, Fit second) {
        return criterion(second) > criterion(first) ? second : first;
    }

    private double criterion(Fit fit) {
        double parameters = fit.mixture().size() * (bySensor.length + 1.0);
        return fit.logLikelihood() - parameters * COST_OF_PARAMETER;
    }

    private Fit refine(double[][] start) {
        return refine(start, Held.NOTHING);
    }

    private Fit refine(double[][] start, Held held) {
        double[][] responsibilities = start;
        double previous = Double.NEGATIVE_INFINITY;
        for (int step = 1; ; step++) {
            run.progress().report(done + START_SHARE * step / MAX_STEPS);
            GaussianMixture mixture = maximise(responsibilities, held);
            responsibilities = mixture.logDensities(energies);
            double logLikelihood = normalise(responsibilities);
            if (step == MAX_STEPS || logLikelihood - previous < TOLERANCE_PER_REPORT * count) {
                return new Fit(mixture, logLikelihood);
            }
            previous = logLikelihood;
        }
    }

    /** The M step. A component that is responsible for nothing is dropped. Owners only add to the noise. */
    private GaussianMixture maximise(double[][] responsibilities, Held held) {
        List<Component> components = new ArrayList<>();
        double[] variances = meanSquares.clone();
        for (double[] weights : responsibilities) {
            boolean idle = held != Held.NOTHING && components.isEmpty();
            double reports = Math.max(Arrays.stream(weights).sum(), LEAST_REPORTS);
            if (idle || reports > LEAST_REPORTS) {
                double[] mean = new double[bySensor.length];
                for (int sensor = 0; sensor < mean.length; sensor++) {
                    double centre = Kernels.dot(weights, 0, bySensor[sensor], 0, count) / reports;
                    mean[sensor] = idle ? noiseDb : held == Held.NOTHING ? centre : Math.max(centre, noiseDb);
                    variances[sensor] -= reports / count * mean[sensor] * (2 * centre - mean[sensor]);
                }
                components.add(new Component(reports / count, mean));
            }
        }
        Arrays.setAll(
                variances,
                sensor -> held == Held.LEVEL_AND_SPREAD ? noiseVariance : Math.max(variances[sensor], LEAST_VARIANCE));
        return new GaussianMixture(components, variances);
    }

    /** The E step: turns log densities into responsibilities, and returns the log-likelihood. */
    private double normalise(double[][] densities) {
        double logLikelihood = 0;
        for (int i = 0; i < count; i++) {
            double peak = Double.NEGATIVE_INFINITY;
            for (double[] component : densities) {
                peak = component[i] > peak ? component[i] : peak;
            }
            double sum = 0;
            for (double[] component : densities) {
                double gap = peak - component[i];
                component[i] = gap == 0 ? 1 : gap > 20 ? 0 : Math.exp(-gap);
                sum += component[i];
            }
            for (double[] component : densities) {
                component[i] /= sum;
            }
            logLikelihood += peak + Math.log(sum);
        }
        return logLikelihood;
    }

    private double[][] aroundCentres(List<double[]> centres) {
        double[] narrow = new double[bySensor.length];
        Arrays.fill(narrow, LEAST_VARIANCE);
        return responsibilities(new GaussianMixture(
                centres.stream().map(centre -> new Component(1, centre)).toList(), narrow));
    }

    private double[][] inBands(int components, double power) {
        return byLoudness(components, quantile -> (int) (Math.pow(quantile, 1 / power) * components));
    }

    private double[][] loudestApart(int components) {
        double share = Math.max(LOUDEST_SHARE, 1.0 / count);
        return byLoudness(
                components,
                quantile ->
                        quantile < 1 - share ? 0 : components - 1 - (int) ((1 - quantile) / share * (components - 1)));
    }

    /** Gives each report to one component, by the quantile of its total energy. */
    private double[][] byLoudness(int components, DoubleToIntFunction componentAt) {
        double[] totals = new double[count];
        Arrays.setAll(totals, i -> Clusters.total(energies.report(i)));
        double[] sorted = Roc.sorted(totals.clone());
        double[][] responsibilities = new double[components][count];
        for (int i = 0; i < count; i++) {
            responsibilities[componentAt.applyAsInt((Arrays.binarySearch(sorted, totals[i]) + 0.5) / count)][i] = 1;
        }
        return responsibilities;
    }

    private double[][] withLowestMerged(GaussianMixture mixture) {
        double[][] responsibilities = responsibilities(mixture);
        int nearest = mixture.nearestToLowest();
        Arrays.setAll(responsibilities[0], i -> responsibilities[0][i] + responsibilities[nearest][i]);
        return ArrayUtils.remove(responsibilities, nearest);
    }

    private double[][] responsibilities(GaussianMixture mixture) {
        double[][] densities = mixture.logDensities(energies);
        normalise(densities);
        return densities;
    }
}
