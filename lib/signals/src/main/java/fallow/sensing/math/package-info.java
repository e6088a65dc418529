/** What detectors and fusion rules share: vector loops, sums of gammas, and ROC curves. */
package fallow.sensing.math;
