/** Vector loops that detectors, fusion rules and classifiers share. */
package fallow.math;
