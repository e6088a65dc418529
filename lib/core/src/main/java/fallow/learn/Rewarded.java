package fallow.learn;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.Environment;
import fallow.env.LocalView;
import fallow.env.NetworkReward;
import fallow.input.Internal;
import fallow.input.Require;
import java.util.List;

/** A strategy whose agents are told a reward of the user's own. */
record Rewarded(@Internal Strategy inner, NetworkReward networkReward) implements Wrapper {
    @Override
    public List<? extends Agent<?>> agents(List<AgentContext> users) {
        // A rewardedBy around this one came later, and replaces it.
        if (users.get(0).hasOwnReward()) {
            return inner.agents(users);
        }
        Environment environment = users.get(0).capability(Environment.class);
        return inner
                .agents(users.stream()
                        .map(user -> user.rewardedBy(networkReward))
                        .toList())
                .stream()
                .map(agent -> told(agent, environment))
                .toList();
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
                super.outcome(action, own, next);
            }
        };
    }
}
