/**
 * Spectrum sharing: N secondary users choose among M channels that primary users own. A {@link fallow.sharing.Band}
 * is the scenario, and {@link fallow.sharing.Methods} has the baselines and learners.
 */
package fallow.sharing;
