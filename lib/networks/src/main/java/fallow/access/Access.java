package fallow.access;

import fallow.input.Json;
import fallow.learn.Learners;
import fallow.learn.Strategy;
import java.nio.file.Path;
import java.util.Optional;

/** A way to decide when and where to send. Its static methods give this system's own; all {@link Learners} run too. */
public interface Access extends Strategy {
    @Override
    default Class<Contention> system() {
        return Contention.class;
    }

    /** See {@link AccessEpisode#of}. */
    default AccessEpisode episode(Contention net, long seed) {
        return AccessEpisode.of(net, this, seed);
    }

    /** Deep Q-learning for spectrum access: one recurrent network, trained centrally and run by each user alone. */
    static Dqsa dqsa() {
        return Json.bind(Json.literal("{}"), Dqsa.class, Path.of(""));
    }

    /** Slotted ALOHA at its best sending probability. */
    static SlottedAloha aloha() {
        return new SlottedAloha(Optional.empty());
    }

    /** A rule without memory, which all users follow. */
    static Access policy(String name, AccessPolicy policy) {
        return policies(name, () -> policy);
    }

    /** A rule of which each user has a new instance in each episode. */
    static Access policies(String name, AccessPolicy.Factory policies) {
        return new OwnAccess(Strategy.of(name, policies));
    }
}
