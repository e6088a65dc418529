/** Finished runs on disk, and the fingerprints that tell whether one may be reused. */
package fallow.experiment.store;
