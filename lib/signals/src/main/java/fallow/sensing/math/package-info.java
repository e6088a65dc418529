/** What detectors and fusion rules share: sums of gammas, and ROC curves. */
package fallow.sensing.math;
