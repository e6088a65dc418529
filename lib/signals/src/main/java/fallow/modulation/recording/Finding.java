package fallow.modulation.recording;

import fallow.modulation.signal.Iq;
import java.util.List;
import java.util.Optional;

/**
 * What one test makes of a stretch of samples.
 *
 * @param candidate the name that was tested, or nothing
 * @param logOdds of that name against all else. It is the margin of the weakest check.
 * @param doubt why it is not given, where it is not
 * @param carrier in cycles per sample
 * @param points symbols at unit signal power, with their carrier removed; none for ASK and FSK
 * @param trace the amplitude of ASK, or the frequency of FSK in cycles per sample, {@code traceStride} samples apart
 */
@SuppressWarnings("ArrayRecordComponent") // it is neither compared nor changed
public record Finding(
        String candidate,
        double logOdds,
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
    static final String NOISE = "nothing stands out from the noise";
    static final String QUIET = "it spans only a few steps of the converter, as a quiet receiver's noise does";
    static final String SILENT = "it is silent, or a constant";
    static final Iq NO_POINTS = new Iq(new double[0]);
    /** No test knows every signal that could pass it, so none is surer than 0.999. */
    private static final double MOST_LOG_ODDS = 6.9;

    static Finding nothing(String doubt) {
        return new Finding(
                "",
                Double.NEGATIVE_INFINITY,
                doubt,
                0,
                Double.NaN,
                Double.NaN,
                Double.NaN,
                NO_POINTS,
                new double[0],
                1);
    }

    public Optional<String> name() {
        return Optional.of(candidate).filter(this::is);
    }

    public double probability(String name) {
        return name.equals(candidate) ? 1 / (1 + StrictMath.exp(-Math.min(MOST_LOG_ODDS, logOdds))) : 0;
    }

    public boolean isNoise() {
        return List.of(NOISE, QUIET, SILENT).contains(doubt);
    }

    boolean is(String name) {
        return name.equals(candidate) && logOdds >= Checks.PASSING_LOG_ODDS;
    }

    /** This one, unless the other is nearer to a name. */
    Finding or(Finding other) {
        return other.logOdds > logOdds ? other : this;
    }
}
