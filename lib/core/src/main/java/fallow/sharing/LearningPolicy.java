package fallow.sharing;

import fallow.rl.Bits;
import fallow.rl.QAgent;
import fallow.rl.QFunction;
import fallow.rl.Replay;
import java.util.Arrays;

/** One user of a {@link Learner}: the paper's Algorithms 1 and 2 around a {@link QAgent}. */
final class LearningPolicy implements Policy {
    final QFunction function;
    private final Seat seat;
    private final Objective objective;
    private final QAgent agent;
    private final double[] weights;
    private final float[] effects;
    private final FairWeights fairWeights;
    private long[] before;
    private long[] now;
    private int action = Replay.NO_ACTION;
    private double reward;

    LearningPolicy(Learner learner, Seat seat) {
        this.seat = seat;
        objective = learner.objective();
        QAgent.Task task = learner.task(seat.shape(), seat.trainingSlots());
        function = learner.model().create(task.features(), task.actions(), seat.random("weights"));
        agent = new QAgent(function, learner.learning(), task, seat.random("learning"));
        before = Bits.none(task.features());
        now = Bits.none(task.features());
        effects = new float[task.actions()];
        weights = new double[seat.shape().users()];
        Arrays.fill(weights, 1);
        fairWeights = new FairWeights(seat.world.activeRates);
    }

    @Override
    public int act(Observation seen) {
        arrive(seen);
        action = seen.training() ? agent.explore(now) : agent.exploit(now);
        return action;
    }

    @Override
    public void watch(Observation seen) {
        arrive(seen);
        action = Replay.NO_ACTION;
        agent.watch(now);
    }

    @Override
    public void learn(int taken, double earned, Observation next) {
        reward = earned;
    }

    @Override
    public long updates() {
        return agent.updates();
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
            agent.remember(before, action, reward, now);
        } else {
            if (objective == Objective.FAIR) {
                fairWeights.update(seat.air.succeeded, weights);
            }
            seat.air.effects(seat.user(), weights, effects);
            agent.remember(before, effects, now);
        }
        agent.endSlot();
    }
}
