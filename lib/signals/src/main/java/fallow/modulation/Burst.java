package fallow.modulation;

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

    Burst(long firstSample, long samples, Finding finding) {
        this(
                firstSample,
                samples,
                finding,
                probabilities(finding),
                finding.name().orElse(UNKNOWN),
                finding.doubt());
    }

    private Burst(
            long firstSample,
            long samples,
            Finding finding,
            Map<String, Double> probabilities,
            String modulation,
            String doubt) {
        this.firstSample = firstSample;
        this.samples = samples;
        this.finding = finding;
        this.probabilities = Collections.unmodifiableMap(probabilities);
        this.modulation = modulation;
        this.doubt = doubt;
    }

    private static Map<String, Double> probabilities(Finding finding) {
        Map<String, Double> shares = new LinkedHashMap<>();
        Finding.NAMES.forEach(name -> shares.put(name, finding.probability(name)));
        return shares;
    }

    /** The same burst, with a network's answer in place of the tests'. */
    Burst renamed(Map<String, Double> shares, String name, String otherwise) {
        return new Burst(firstSample, samples, finding, shares, name, otherwise);
    }

    Burst until(long endSample) {
        return new Burst(firstSample, endSample - firstSample, finding, probabilities, modulation, doubt);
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

    /** For ASK, the length of its shorter pulses and gaps. */
    public OptionalDouble samplesPerSymbol() {
        return measured(finding.samplesPerSymbol());
    }

    /** In cycles per sample. */
    public OptionalDouble carrierOffset() {
        return measured(finding.carrier());
    }

    private OptionalDouble measured(double value) {
        return finding.name().isPresent() && Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
    }

    @Override
    public String toString() {
        var text = new StringBuilder(modulation);
        doubt().ifPresentOrElse(
                        why -> text.append(": ").append(why),
                        () -> text.append(
                                String.format(Locale.ROOT, ", probability %.3f", probabilities.get(modulation))));
        samplesPerSymbol().ifPresent(rate -> text.append(String.format(Locale.ROOT, ", %.5g samples a symbol", rate)));
        carrierOffset()
                .ifPresent(cycles -> text.append(String.format(Locale.ROOT, ", carrier %.5f cycles a sample", cycles)));
        snrDb().ifPresent(db -> text.append(String.format(Locale.ROOT, ", SNR %.1f dB", db)));
        return "Samples " + firstSample + " to " + (firstSample + samples) + ": " + text;
    }
}
