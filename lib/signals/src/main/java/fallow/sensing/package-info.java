/**
 * Spectrum sensing: one sensor's {@link fallow.sensing.Detectors} on a {@link fallow.sensing.Detection} scenario or a
 * recording, and a fusion centre's {@link fallow.sensing.FusionRules} on a {@link fallow.sensing.SensorNetwork}.
 * This package has the types that users name; the methods themselves are in {@code detection} and {@code fusion}.
 */
package fallow.sensing;
