package fallow.modulation;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What a {@link Recogniser} makes of a recording.
 *
 * @param modulation empty when no candidate fits, and then {@code doubt} says why
 * @param probabilities of each candidate, given that it is one of them
 * @param snrDb of the symbols, after the matched filter
 * @param symbols how many were used
 * @param carrierOffset in cycles per sample
 */
public record Verdict(
        Optional<Modulation> modulation,
        Map<Modulation, Double> probabilities,
        Optional<String> doubt,
        OptionalDouble snrDb,
        int symbols,
        double samplesPerSymbol,
        double carrierOffset) {
    public Verdict {
        probabilities = Collections.unmodifiableMap(new EnumMap<>(probabilities));
    }

    /** The modulation's name, or {@code unknown}. */
    public String answer() {
        return modulation.map(Modulation::toString).orElse("unknown");
    }

    @Override
    public String toString() {
        var text = new StringBuilder(answer());
        doubt.ifPresent(why -> text.append(": ").append(why).append("\nIf it had to be a candidate:"));
        probabilities.forEach((each, share) -> text.append(String.format(Locale.ROOT, "\n  %-6s %.3f", each, share)));
        snrDb.ifPresent(db -> text.append(String.format(Locale.ROOT, "\nSNR: %.1f dB", db)));
        return text.append(String.format(
                        Locale.ROOT,
                        "\nSymbols: %d\nSamples per symbol: %.6g\nCarrier offset: %.6f cycles per sample",
                        symbols,
                        samplesPerSymbol,
                        carrierOffset))
                .toString();
    }
}
