/** Likelihoods of a block, and the blind fits of its channel and noise. */
package fallow.modulation.likelihood;
