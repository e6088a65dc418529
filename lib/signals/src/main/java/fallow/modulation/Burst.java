package fallow.modulation;

import fallow.measurement.IqRecording;
import fallow.modulation.recording.Finding;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** One transmission in a recording, and its modulation. It is immutable. */
public final class Burst {
    /** The modulation of a burst that has no name. */
    public static final String UNKNOWN = "unknown";

    /** What the blind tests measured. */
    final Finding finding;

    private final long firstSample;
    private final long samples;
    private final Map<String, Double> probabilities;
    private final String modulation;
    private final String doubt;
    private final Tuning tuning;

    /** The receiver's sample rate, or NaN, and the frequency that it was tuned to, or 0. */
    record Tuning(double rateHz, double centreHz) {
        static final Tuning UNSTATED = new Tuning(Double.NaN, 0);

        static Tuning of(IqRecording recording, long sample) {
            return new Tuning(
                    recording.sampleRateHz().orElse(Double.NaN),
                    recording.captures().stream()
                            .filter(capture -> capture.firstSample() <= sample)
                            .reduce((earlier, later) -> later)
                            .map(capture -> capture.centreHz().orElse(0))
                            .orElse(0.0));
        }
    }

    Burst(long firstSample, long samples, Finding finding) {
        this(
                firstSample,
                samples,
                finding,
                probabilities(finding),
                finding.name().orElse(UNKNOWN),
                finding.doubt(),
                Tuning.UNSTATED);
    }

    private Burst(
            long firstSample,
            long samples,
            Finding finding,
            Map<String, Double> probabilities,
            String modulation,
            String doubt,
            Tuning tuning) {
        this.firstSample = firstSample;
        this.samples = samples;
        this.finding = finding;
        this.probabilities = Collections.unmodifiableMap(probabilities);
        this.modulation = modulation;
        this.doubt = doubt;
        this.tuning = tuning;
    }

    private static Map<String, Double> probabilities(Finding finding) {
        Map<String, Double> shares = new LinkedHashMap<>();
        Finding.NAMES.forEach(name -> shares.put(name, finding.probability(name)));
        return shares;
    }

    /** The same burst, with a network's answer in place of the tests'. */
    Burst renamed(Map<String, Double> shares, String name, String otherwise) {
        return new Burst(firstSample, samples, finding, shares, name, otherwise, tuning);
    }

    Burst until(long endSample) {
        return new Burst(firstSample, endSample - firstSample, finding, probabilities, modulation, doubt, tuning);
    }

    Burst in(IqRecording recording) {
        return new Burst(
                firstSample, samples, finding, probabilities, modulation, doubt, Tuning.of(recording, firstSample));
    }

    long endSample() {
        return firstSample + samples;
    }

    public long firstSample() {
        return firstSample;
    }

    public long samples() {
        return samples;
    }

    /** BPSK, QPSK, 8PSK, 16QAM, ASK, FSK, a class of the user's network, or {@link #UNKNOWN}. */
    public String modulation() {
        return modulation;
    }

    public boolean named() {
        return !modulation.equals(UNKNOWN);
    }

    /** Of each name. What they leave to 1 is the probability of none. */
    public Map<String, Double> probabilities() {
        return probabilities;
    }

    /** Why it has no name. */
    public Optional<String> doubt() {
        return named() ? Optional.empty() : Optional.of(doubt);
    }

    /** Of the symbols of PSK or QAM, after the matched filter. */
    public OptionalDouble snrDb() {
        return measured(finding.snrDb());
    }

    /** How many the answer rests on. */
    public int symbols() {
        return finding.symbols();
    }

    /** For a code in the widths of pulses, the length of its shorter pulses and gaps. */
    public OptionalDouble samplesPerSymbol() {
        return measured(finding.samplesPerSymbol());
    }

    /** In cycles per sample. */
    public OptionalDouble carrierOffset() {
        return measured(finding.carrier());
    }

    /** From the recording's start. This and the next three need its sample rate. */
    public OptionalDouble startSeconds() {
        return known((double) firstSample / tuning.rateHz);
    }

    public OptionalDouble seconds() {
        return known((double) samples / tuning.rateHz);
    }

    /** Symbols a second. */
    public OptionalDouble baud() {
        return measured(tuning.rateHz / finding.samplesPerSymbol());
    }

    /** On the air where the recording states its tuning, and else from the tuning. */
    public OptionalDouble carrierHz() {
        return measured(tuning.centreHz + tuning.rateHz * finding.carrier());
    }

    private OptionalDouble measured(double value) {
        return known(finding.name().isPresent() ? value : Double.NaN);
    }

    private static OptionalDouble known(double value) {
        return Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
    }

    @Override
    public String toString() {
        var text = new StringBuilder(modulation);
        doubt().ifPresentOrElse(
                        why -> text.append(": ").append(why),
                        () -> text.append(
                                String.format(Locale.ROOT, ", probability %.3f", probabilities.get(modulation))));
        samplesPerSymbol().ifPresent(rate -> text.append(String.format(Locale.ROOT, ", %.5g samples a symbol", rate)));
        baud().ifPresent(rate -> text.append(String.format(Locale.ROOT, ", %.0f baud", rate)));
        carrierHz()
                .ifPresentOrElse(
                        hz -> text.append(String.format(Locale.ROOT, ", carrier %.0f Hz", hz)),
                        () -> carrierOffset()
                                .ifPresent(cycles -> text.append(
                                        String.format(Locale.ROOT, ", carrier %.5f cycles a sample", cycles))));
        snrDb().ifPresent(db -> text.append(String.format(Locale.ROOT, ", SNR %.1f dB", db)));
        String time = seconds().isEmpty()
                ? ""
                : String.format(
                        Locale.ROOT,
                        " (%.4f s to %.4f s)",
                        startSeconds().orElseThrow(),
                        (double) endSample() / tuning.rateHz);
        return "Samples " + firstSample + " to " + endSample() + time + ": " + text;
    }
}
