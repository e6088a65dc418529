package fallow.access;

import fallow.experiment.Alone;
import fallow.experiment.Method;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import java.util.Optional;

/** A way to decide when and where to send. Its static methods give the built-in ones. */
public interface Access extends Method<Contention> {
    int USUAL_EVALUATION_SLOTS = 50_000;

    /** Does any training, and gives the users that are then measured. */
    Senders prepare(Contention net, RunContext run);

    @Override
    default Outcome run(Contention net, RunContext run) {
        double preparing = 0.95;
        Senders senders = prepare(net, run.part(0, preparing));
        int slots = run.budget().evaluationSlots(USUAL_EVALUATION_SLOTS);
        var episode = new AccessEpisode(net);
        var tally = new Tally();
        for (int played = 0; played < slots; played += net.episodeSlots()) {
            episode.play(senders);
            tally.add(episode);
            run.progress().report(preparing + (1 - preparing) * played / slots);
        }
        return new Outcome(tally.metrics(), senders.curves());
    }

    /** The first episode that is measured with this seed, after any training. */
    default AccessEpisode episode(Contention net, long seed) {
        var episode = new AccessEpisode(net);
        episode.play(Alone.run(this, net, seed, run -> prepare(net, run)));
        return episode;
    }

    /** Deep Q-learning for spectrum access: one recurrent network, trained centrally and run by each user alone. */
    static Dqsa dqsa() {
        return Dqsa.standard();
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
        return new PolicyMethod(name, policies);
    }
}
