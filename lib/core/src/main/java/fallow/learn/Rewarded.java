package fallow.learn;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.Environment;
import fallow.env.LocalView;
import fallow.env.NetworkReward;
import fallow.env.RewardBroadcast;
import fallow.env.Spaces;
import fallow.env.TeamEffects;
import fallow.input.BadInputException;
import fallow.input.Internal;
import fallow.input.Require;
import java.util.List;

/** A strategy whose agents are told a reward of the user's own. */
record Rewarded(@Internal Strategy inner, NetworkReward networkReward) implements Wrapper {
    @Override
    public List<? extends Agent<?>> agents(List<AgentContext> users) {
        TrainedAgents.requireLearning(inner, "rewardedBy");
        // A rewardedBy around this one came later, and replaces it.
        if (users.get(0).hasOwnReward()) {
            return inner.agents(users);
        }
        users.get(0).noteAid("own reward");
        Environment environment = users.get(0).simulator(Environment.class);
        return inner
                .agents(users.stream().map(user -> rewarded(user, environment)).toList())
                .stream()
                .map(agent -> told(agent, environment))
                .toList();
    }

    private AgentContext rewarded(AgentContext user, Environment environment) {
        RewardBroadcast sum = () -> {
            double total = 0;
            for (int each = 0; each < environment.users(); each++) {
                total += networkReward.of(environment, each);
            }
            return total;
        };
        return user.rewardedBy(networkReward)
                .withSpaces(user.spaces().with(Spaces.Trait.FREE_CLASHES, false))
                .withCapability(RewardBroadcast.class, () -> sum)
                .withCapability(TeamEffects.class, () -> {
                    throw new BadInputException(
                            "it learns from what each action not taken would have earned, which a reward given by"
                                    + " rewardedBy cannot tell; use dqn or mappo, or change the scenario's reward");
                });
    }

    private <V extends LocalView> Agent<V> told(Agent<V> agent, Environment environment) {
        return new ForwardingAgent<>(agent) {
            @Override
            public void outcome(int action, double reward, V next) {
                double own = networkReward.of(environment, next.user());
                if (!Double.isFinite(own)) {
                    throw Require.refusal(
                            "the reward of user " + next.user() + " in slot " + next.slot(), own, "finite");
                }
                // What an outer wrapper has added, such as a penalty, stays.
                super.outcome(action, own + (reward - environment.reward(next.user())), next);
            }
        };
    }
}
