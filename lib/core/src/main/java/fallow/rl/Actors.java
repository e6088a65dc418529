package fallow.rl;

import fallow.nn.Matrix;
import java.util.random.RandomGenerator;

/** Several actors that share one Q-function and are computed together. Each has its own observation and memory. */
public final class Actors {
    private final QFunction.Batch all;

    public Actors(QFunction function, int count) {
        all = function.batch(1, count);
    }

    /**
     * Sets each actor's action, drawn from its own stream with probability ∝ exp(value / temperature).
     *
     * @param remember whether their memories go on from the last call; false starts an episode
     */
    public void softmax(
            long[][] observations, boolean remember, double temperature, RandomGenerator[] streams, int[] actions) {
        for (int actor = 0; actor < actions.length; actor++) {
            all.observations().setBits(actor, observations[actor], 0);
        }
        Matrix values = all.values(remember);
        for (int actor = 0; actor < actions.length; actor++) {
            actions[actor] = Actor.softmax(values, actor, temperature, streams[actor]);
        }
    }
}
