/** Digests of values and of all the code that they can run, by which the run store tells one run from another. */
package fallow.experiment.fingerprint;
