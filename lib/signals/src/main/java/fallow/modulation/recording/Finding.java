package fallow.modulation.recording;

import fallow.modulation.signal.Iq;
import fallow.modulation.signal.Moments;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What one test makes of a stretch of samples.
 *
 * @param logOdds of each name that the test could give, against all else. It is the margin of the weakest check.
 * @param doubt why it gives none, where it gives none
 * @param carrier in cycles per sample
 * @param points symbols at unit signal power, with their carrier removed; none for ASK and FSK
 * @param trace the amplitude of ASK, or the frequency of FSK in cycles per sample, {@code traceStride} samples apart
 */
@SuppressWarnings("ArrayRecordComponent") // it is neither compared nor changed
public record Finding(
        Map<String, Double> logOdds,
        String doubt,
        int symbols,
        double samplesPerSymbol,
        double carrier,
        double snrDb,
        Iq points,
        double[] trace,
        double traceStride) {
    public static final String ASK = "ASK";
    public static final String FSK = "FSK";
    public static final List<String> NAMES = List.of("BPSK", "QPSK", "8PSK", "16QAM", ASK, FSK);
    static final String QUIET = "it spans only a few steps of the converter, as a quiet receiver's noise does";
    static final String SILENT = "it is silent, or a constant";
    static final Iq NO_POINTS = new Iq(new double[0]);
    /** A name needs a probability of 0.99. */
    private static final double NAMING_LOG_ODDS = 4.6;
    /** No test knows every signal that could pass it, so none is surer than 0.999. */
    private static final double MOST_LOG_ODDS = 6.9;

    static Finding nothing(String doubt) {
        return new Finding(Map.of(), doubt, 0, Double.NaN, Double.NaN, Double.NaN, NO_POINTS, new double[0], 1);
    }

    public Optional<String> name() {
        return NAMES.stream().filter(name -> logOddsOf(name) >= NAMING_LOG_ODDS).findFirst();
    }

    public double probability(String name) {
        return 1 / (1 + StrictMath.exp(-Math.min(MOST_LOG_ODDS, logOddsOf(name))));
    }

    /** Whether the samples that it is of are silent, or enough to show that they are Gaussian and broad. */
    public boolean isNoise(Iq samples) {
        Iq centred = samples.minus(samples.mean()).atUnitPower();
        double chance = 4 / Math.sqrt(samples.length());
        return doubt.equals(QUIET)
                || doubt.equals(SILENT)
                || (samples.length() >= 1000
                        && samples.mean().getMagnitude2() < 0.5 * samples.meanPower()
                        && Math.abs(Moments.of(centred).c42()) < 3 * chance
                        && IntStream.rangeClosed(2, 4)
                                .allMatch(lag -> centred.lagged(lag).getMagnitude() < 0.03 + chance));
    }

    double bestLogOdds() {
        return NAMES.stream().mapToDouble(this::logOddsOf).max().orElseThrow();
    }

    private double logOddsOf(String name) {
        return logOdds.getOrDefault(name, Double.NEGATIVE_INFINITY);
    }

    boolean is(String name) {
        return logOddsOf(name) >= NAMING_LOG_ODDS;
    }

    /** This one, unless the other is nearer to a name. */
    Finding or(Finding other) {
        return other.bestLogOdds() > bestLogOdds() ? other : this;
    }
}
