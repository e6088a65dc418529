package fallow.sharing;

import fallow.rl.Bits;

/** What a learner is trained on. Each user always acts on its own observation alone. */
public enum Objective {
    /** Its own reward for the action that it took, as in the paper. */
    SELFISH,
    /**
     * Its effect on the sum of all rewards, for every action that it could have taken in every slot. Only a simulator
     * knows that, so this is training together before running apart.
     */
    TEAM,
    /**
     * As {@link #TEAM}, with each user's reward weighted by the inverse of its recent throughput, which is proportional
     * fairness. Users also see the slot number modulo N, so that they can take turns.
     */
    FAIR;

    int features(Shape shape) {
        return shape.features() + (this == FAIR ? shape.users() : 0);
    }

    /** Writes a Q-function's inputs. */
    void encode(Observation seen, Shape shape, long[] bits) {
        long[] sensed = seen.sensed.features;
        for (int word = 0; word < bits.length; word++) {
            bits[word] = word < sensed.length ? sensed[word] : 0;
        }
        if (this == Objective.FAIR) {
            Bits.set(bits, shape.features() + seen.slot % shape.users());
        }
    }
}
