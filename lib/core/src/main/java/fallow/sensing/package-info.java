/**
 * Spectrum sensing: one sensor's {@link fallow.sensing.Detectors} on a {@link fallow.sensing.Detection} scenario or a
 * recording, and a fusion centre's {@link fallow.sensing.FusionRules} on a {@link fallow.sensing.SensorNetwork}.
 */
package fallow.sensing;
