/**
 * Q-learning, written once: replay, a frozen target, and double, dueling and recurrent learning as options. An
 * observation is a row of {@link fallow.rl.Bits}, and the values come from any {@link fallow.rl.QFunction}.
 */
package fallow.rl;
