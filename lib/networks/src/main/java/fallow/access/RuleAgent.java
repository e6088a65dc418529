package fallow.access;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import java.util.List;

/** Shows an {@link AccessPolicy} its view, and makes a fresh one for each episode. */
final class RuleAgent implements Agent<LocalView> {
    private final AccessPolicy.Factory policies;
    private final AccessEnvironment environment;
    private final float[] state;
    private AccessPolicy policy = (view, random) -> AccessPolicy.SILENT;
    private int slot;
    private int packets;

    RuleAgent(AccessPolicy.Factory policies, AgentContext user) {
        this.policies = policies;
        environment = user.simulator(AccessEnvironment.class);
        state = new float[environment.spaces(0).stateSize()];
    }

    @Override
    public void startEpisode(LocalView first) {
        policy = policies.create();
        slot = 0;
        packets = 0;
    }

    @Override
    public int act(LocalView seen) {
        packets += seen.gotThrough() ? 1 : 0;
        int last = Math.max(AccessPolicy.SILENT, seen.lastAction());
        return policy.act(
                new AccessPolicy.View(
                        environment.net.channels(), slot++, last, seen.gotThrough(), packets, heard(seen.user())),
                seen.random());
    }

    private List<AccessPolicy.Heard> heard(int user) {
        if (environment.net.neighbours().isEmpty()) {
            return List.of();
        }
        environment.writeState(user, state);
        return AccessEnvironment.heard(state, environment.net.channels());
    }
}
