package fallow.modulation;

import fallow.radio.NoiseLaw;

/**
 * A channel and a noise law, fitted to one block under one candidate.
 *
 * @param centroids every H·s
 * @param logLikelihood equation (6.18), in nats, at the last E-step
 */
public record Fit(Samples centroids, NoiseLaw noise, double logLikelihood) {}
