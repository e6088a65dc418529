package fallow.measurement.iq;

import java.util.Optional;
import java.util.OptionalDouble;

/** A stretch that the recording's author described. The label and comment may be empty. */
public record Annotation(
        long firstSample, long samples, OptionalDouble lowHz, OptionalDouble highHz, String label, String comment) {
    /** The part from {@code first} up to {@code end}, counted from {@code first}. */
    Optional<Annotation> within(long first, long end) {
        long from = Math.max(first, firstSample);
        long to = Math.min(end, firstSample + samples);
        return from < to || (samples == 0 && from == to && from < end)
                ? Optional.of(new Annotation(from - first, to - from, lowHz, highHz, label, comment))
                : Optional.empty();
    }
}
