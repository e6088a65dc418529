package fallow.measurement.iq;

import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A stretch recorded at one tuning. It lasts until the next one starts.
 *
 * @param afterGap whether samples were lost between the capture before and this one
 */
public record Capture(long firstSample, OptionalDouble centreHz, Optional<String> datetime, boolean afterGap) {}
