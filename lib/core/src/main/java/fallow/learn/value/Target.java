package fallow.learn.value;

import java.io.Serializable;

/**
 * A part of {@link QLearning}: the goal y towards which an update moves Q(s, a). It keeps no state. The usual one is
 *
 * <pre>{@code
 * dqn().target(step -> step.reward() + step.gamma() * step.max(step.frozenNext()))
 * }</pre>
 */
@FunctionalInterface
public interface Target extends Serializable {
    double goal(Step step);

    /** One transition (s, a, r, s′) of a batch. Values cost nothing until they are asked for. */
    interface Step {
        int action();

        /** In the units of the values: centred and divided by the rewards' spread, where {@code scaleRewards} is. */
        double reward();

        /** The discount, or 0 where the episode finished in s′. */
        double gamma();

        /** Q*(s, ·), of the frozen copy. */
        float[] frozen();

        /** Q*(s′, ·), with −∞ for each action that was closed there. */
        float[] frozenNext();

        /** Q(s′, ·), of the function that is learning, likewise. */
        float[] learningNext();

        default int argMax(float[] values) {
            int best = 0;
            for (int action = 1; action < values.length; action++) {
                best = values[action] > values[best] ? action : best;
            }
            return best;
        }

        default double max(float[] values) {
            return values[argMax(values)];
        }
    }
}
