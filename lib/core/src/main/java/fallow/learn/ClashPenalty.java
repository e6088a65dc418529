package fallow.learn;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.env.Spaces;
import fallow.env.TeamEffects;
import fallow.input.BadInputException;
import fallow.input.Internal;
import fallow.input.Require;
import java.util.List;
import java.util.Optional;

/** An aid: agents learn from their reward less a penalty in each slot in which they meet another user. */
public record ClashPenalty(@Internal Strategy inner, double clashPenalty) implements Wrapper {
    public ClashPenalty {
        check(clashPenalty);
    }

    /** For the constructor of a learner that has this aid as a setting. */
    public static void check(double penalty) {
        Require.between("clashPenalty", penalty, 0, 1e9);
    }

    /**
     * A built-in learner's agent under its setting {@code clashPenalty}. Where a clash costs nothing, selfish learners
     * would send until all are jammed. So there the default is one packet's worth, and elsewhere 0.
     */
    public static Agent<LocalView> asSet(Agent<LocalView> agent, AgentContext user, Optional<Double> setting) {
        double penalty = setting.orElse(user.spaces().has(Spaces.Trait.FREE_CLASHES) ? 1.0 : 0);
        return user.trainingSlots() == 0 ? agent : on(agent, user, penalty);
    }

    /** One agent with this aid. */
    public static <V extends LocalView> Agent<V> on(Agent<V> agent, AgentContext user, double penalty) {
        if (penalty == 0) {
            return agent;
        }
        user.noteAid("clash penalty " + Require.plain(penalty));
        return new ForwardingAgent<>(agent) {
            @Override
            public void outcome(int action, double reward, V next) {
                super.outcome(action, next.metAnother() ? reward - penalty : reward, next);
            }
        };
    }

    /** The inner method is told that clashes are no longer free, so that this penalty takes the place of its usual one. */
    @Override
    public List<? extends Agent<?>> agents(List<AgentContext> users) {
        TrainedAgents.requireLearning(inner, "withClashPenalty");
        List<AgentContext> told = users.stream()
                .map(user -> user.withSpaces(user.spaces().with(Spaces.Trait.FREE_CLASHES, false))
                        .withCapability(TeamEffects.class, () -> {
                            throw new BadInputException(
                                    "it learns from the effects of its actions, which a clash penalty does not change");
                        }))
                .toList();
        return inner.agents(told).stream()
                .map(agent -> on(agent, users.get(0), clashPenalty))
                .toList();
    }
}
