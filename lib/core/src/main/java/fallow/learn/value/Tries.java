package fallow.learn.value;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.env.RewardBroadcast;
import fallow.learn.ForwardingAgent;
import java.util.List;

/**
 * A team can settle where no single user gains by changing. So it may start afresh several times in the first part of
 * training, and then go on with the try that earned most. All its users hear the same sum of rewards, so they pick the
 * same try.
 */
final class Tries extends ForwardingAgent<LocalView> {
    private static final double TRYING_SHARE = 0.6;

    /** The last part of each try, by which it is judged. */
    private static final double SCORED_SHARE = 0.4;

    private static final int LEAST_SLOTS_PER_TRY = 5000;

    private final QLearning learner;
    private final AgentContext user;
    private final RewardBroadcast broadcast;
    private final int count;
    private final int slotsPerTry;
    private QFunction function;
    private QFunction best;
    private double bestScore = Double.NEGATIVE_INFINITY;
    private double score;
    private long earlierUpdates;

    private Tries(QLearning learner, AgentContext user, QFunction first, int count, int slotsPerTry) {
        super(learner.agents(first, List.of(user), slotsPerTry, 0).get(0));
        function = first;
        best = first;
        this.learner = learner;
        this.user = user;
        this.count = count;
        this.slotsPerTry = slotsPerTry;
        broadcast = user.capability(RewardBroadcast.class);
    }

    /** A plain agent where there is only one try, time for only one, or nobody to agree with. */
    static Agent<LocalView> agent(QLearning learner, AgentContext user) {
        int tryingSlots = (int) (TRYING_SHARE * user.trainingSlots());
        int count = Math.min(learner.tries(), tryingSlots / LEAST_SLOTS_PER_TRY);
        QFunction first = fresh(learner, user, 0);
        return count > 1 && user.users() > 1 && learner.objective() == Objective.TEAM
                ? new Tries(learner, user, first, count, tryingSlots / count)
                : learner.agents(first, List.of(user), user.trainingSlots(), 0).get(0);
    }

    @Override
    public void outcome(int action, double reward, LocalView next) {
        super.outcome(action, reward, next);
        int slot = next.slot();
        if (slot > count * slotsPerTry) {
            return;
        }
        if ((slot - 1) % slotsPerTry >= (1 - SCORED_SHARE) * slotsPerTry) {
            score += broadcast.sumOfRewards();
        }
        if (slot % slotsPerTry == 0) {
            endTry(slot / slotsPerTry);
            inner.startEpisode(next);
        }
    }

    @Override
    public long updates() {
        return earlierUpdates + inner.updates();
    }

    private void endTry(int done) {
        if (score > bestScore) {
            bestScore = score;
            best = function;
        }
        score = 0;
        earlierUpdates += inner.updates();
        if (done < count) {
            function = fresh(learner, user, done);
            inner = learner.agents(function, List.of(user), slotsPerTry, done).get(0);
        } else {
            int slotsLeft = user.trainingSlots() - done * slotsPerTry;
            inner = learner.set("exploreShare", 0)
                    .agents(best, List.of(user), slotsLeft, done)
                    .get(0);
            // Only weights that are handed over like this are converted, and not reused as they are, when inputs get
            // scaled.
            inner.setParameters(best.parameters());
        }
    }

    static QFunction fresh(QLearning learner, AgentContext user, int attempt) {
        return learner.function(user.spaces(), user.users(), user.random("weights " + attempt));
    }
}
