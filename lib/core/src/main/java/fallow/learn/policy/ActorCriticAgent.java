package fallow.learn.policy;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.Environment;
import fallow.env.LocalView;
import fallow.env.RewardBroadcast;
import fallow.learn.value.RewardStatistics;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One user of an {@link ActorCritic}. It draws its actions while it trains, and afterwards takes the likeliest. */
final class ActorCriticAgent implements Agent<LocalView> {
    private final int trainingSlots;
    private final double clashPenalty;
    private final int rolloutSlots;
    private final double firstRate;
    private final double firstEntropy;
    private final Networks networks;
    private final States states;
    private final Policy policy;
    private final Rollout rollout;
    private final PpoUpdate update;
    private final RewardStatistics rewards = new RewardStatistics();
    private final @Nullable RewardBroadcast broadcast;
    private final SplittableRandom random;
    private final NetworkInputs inputs;
    private int state;
    private int slot;
    private int rolloutStart;

    ActorCriticAgent(ActorCritic settings, AgentContext user) {
        trainingSlots = user.trainingSlots();
        rolloutSlots = settings.rolloutSlots(user);
        firstRate = settings.learningRate();
        firstEntropy = settings.entropy(user);
        int actions = user.spaces().allowedActions();
        inputs = new NetworkInputs(settings.inputs(user.spaces()));
        int features = inputs.values().length;
        networks = settings.networks(features, actions, user.random("weights"));
        states = new States(ActorCritic.mostStates(rolloutSlots, user), features);
        policy = new Policy(networks.actor(), actions, states);
        rollout = new Rollout(rolloutSlots, states);
        update = new PpoUpdate(settings, networks, rollout, actions);
        clashPenalty = settings.clashPenalty().orElse(settings.sumOfRewards() ? 0 : user.usualClashPenalty());
        broadcast = settings.sumOfRewards() && trainingSlots > 0 ? user.capability(RewardBroadcast.class) : null;
        random = user.random("learning");
    }

    @Override
    public void startEpisode(LocalView first) {
        rollout.cut(inputs.values());
        inputs.start(first);
    }

    @Override
    public int act(LocalView seen) {
        if (states.count() == states.capacity()) {
            startRollout();
        }
        state = states.numberOf(inputs.values());
        return slot < trainingSlots ? policy.draw(state, random) : policy.likeliest(state);
    }

    @Override
    public void outcome(int action, double reward, LocalView next) {
        inputs.advance(next);
        if (slot == trainingSlots) {
            return;
        }
        if (action != Environment.NO_ACTION) {
            double earned =
                    (broadcast == null ? reward : broadcast.sumOfRewards()) - (next.metAnother() ? clashPenalty : 0);
            rewards.add(earned);
            rollout.add(state, action, policy.probability(state, action), earned);
        }
        slot++;
        if (slot - rolloutStart == rolloutSlots || slot == trainingSlots) {
            rollout.cut(inputs.values());
            double left = 1 - (double) rolloutStart / trainingSlots;
            float rate = (float) (firstRate * left);
            update.learn(slot - rolloutStart, rewards, rate, firstEntropy * left * left * left, random);
            inputs.settle(slot, networks);
            startRollout();
        }
    }

    @Override
    public long updates() {
        return update.updates();
    }

    @Override
    public float[] parameters() {
        return inputs.plain(networks).parameters();
    }

    @Override
    public void setParameters(float[] values) {
        networks.setParameters(values);
    }

    private void startRollout() {
        rolloutStart = slot;
        rollout.clear();
        policy.forget();
    }
}
