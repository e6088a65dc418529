/** How one sensor's detectors work: their statistics, thresholds and trials. */
package fallow.sensing.detection;
