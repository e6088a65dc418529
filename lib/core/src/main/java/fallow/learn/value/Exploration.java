package fallow.learn.value;

import fallow.env.LocalView;
import java.io.Serializable;
import java.util.random.RandomGenerator;

/**
 * A part of {@link QLearning}: how a user picks its actions while it trains. In the evaluation it takes the best.
 *
 * <pre>{@code
 * dqn().exploration(choice -> choice.random().nextDouble() < 0.1 ? choice.anyAction() : choice.best())
 * }</pre>
 */
@FunctionalInterface
public interface Exploration extends Serializable {
    int choose(Choice choice);

    /** The one for a user of a run. Override it if yours keeps state, since otherwise all runs share this object. */
    default Exploration fresh() {
        return this;
    }

    /** What a user knows as it picks. It is reused from slot to slot, and never offers an action that is closed. */
    interface Choice {
        /** The action of the highest value. */
        int best();

        /** Uniform over the actions. */
        int anyAction();

        /** Drawn with a probability ∝ exp(value / temperature). It uses up the values, so call it last. */
        int softmax(double temperature);

        /** Each action's value, in units of the rewards' spread, and −∞ for one that is closed. */
        float[] values();

        /** Falls in a straight line from 1 to 0 over the {@code exploreShare} of the training. */
        double left();

        /** The user's own stream for exploring. */
        RandomGenerator random();

        LocalView seen();
    }
}
