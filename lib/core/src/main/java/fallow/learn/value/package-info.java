/**
 * Q-learning, written once: replay, a frozen target, and double, dueling and recurrent learning as options. The values
 * come from any {@link fallow.learn.value.QFunction}, and {@link fallow.learn.value.QLearner} has the update.
 */
package fallow.learn.value;
