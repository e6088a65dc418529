package fallow.access;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.input.Internal;
import fallow.learn.PerUserStrategy;
import java.util.List;

/** Every user follows an {@link AccessPolicy}. */
record OwnAccess(@Internal String name, AccessPolicy.Factory policies) implements Access, PerUserStrategy {
    @Override
    public Agent<LocalView> agent(AgentContext user) {
        int channels = user.spaces().actions() - 1;
        boolean hears =
                !user.capability(AccessEnvironment.class).net.neighbours().isEmpty();
        float[] state = new float[user.spaces().stateSize()];
        return new Agent<>() {
            private AccessPolicy policy = (view, random) -> AccessPolicy.SILENT;
            private int slot;
            private int packets;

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
                        new AccessPolicy.View(channels, slot++, last, seen.gotThrough(), packets, heard(seen)),
                        seen.random());
            }

            private List<AccessPolicy.Heard> heard(LocalView seen) {
                if (!hears) {
                    return List.of();
                }
                seen.writeState(state);
                return AccessEnvironment.heard(state, channels);
            }
        };
    }
}
