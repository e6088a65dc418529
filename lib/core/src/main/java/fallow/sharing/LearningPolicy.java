package fallow.sharing;

import fallow.rl.Bits;
import fallow.rl.QAgent;
import fallow.rl.Replay;

/** One user of a {@link Learner}: the paper's Algorithms 1 and 2 around a {@link QAgent}. */
final class LearningPolicy implements Policy {
    final Tries tries;
    private final Seat seat;
    private final Objective objective;
    private final double[] weights;
    private final float[] effects;
    private long[] before;
    private long[] now;
    private int action = Replay.NO_ACTION;
    private double reward;

    LearningPolicy(Learner learner, Seat seat) {
        this.seat = seat;
        objective = learner.objective();
        QAgent.Task task = learner.task(seat.shape(), seat.trainingSlots());
        tries = new Tries(learner, seat);
        before = Bits.none(task.features());
        now = Bits.none(task.features());
        effects = new float[task.actions()];
        weights = new double[seat.shape().users()];
    }

    @Override
    public int act(Observation seen) {
        arrive(seen);
        action = seen.training() ? tries.agent.explore(now) : tries.agent.exploit(now);
        return action;
    }

    @Override
    public void watch(Observation seen) {
        arrive(seen);
        action = Replay.NO_ACTION;
        tries.agent.watch(now);
    }

    @Override
    public void learn(int taken, double earned, Observation next) {
        reward = earned;
    }

    @Override
    public long updates() {
        return tries.updates();
    }

    /** Closes the slot that has just been sensed, whether or not this user was active in it. */
    void arrive(Observation seen) {
        long[] spare = before;
        before = now;
        now = spare;
        objective.encode(seen, seat.shape(), now);
        if (seen.slot == 0 || seen.slot > seat.trainingSlots()) {
            return;
        }
        if (objective == Objective.SELFISH) {
            tries.agent.remember(before, action, reward, now);
        } else {
            objective.weigh(seat.user(), seen.slot - 1, weights);
            seat.air.effects(seat.user(), weights, effects);
            tries.agent.remember(before, effects, now);
        }
        tries.endSlot(seen.slot);
    }
}
