package fallow.hetnet;

import fallow.experiment.Alone;
import fallow.experiment.Method;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import fallow.nn.Optimizer;
import fallow.rl.QSettings;
import java.util.List;

/** A way to choose each user's station and channel. Its static methods give the built-in ones. */
public interface Association extends Method<Hetnet> {
    /** Trains on the downlink or searches its deployment, and gives what is then measured. */
    Controller prepare(Downlink downlink, RunContext run);

    @Override
    default Outcome run(Hetnet net, RunContext run) {
        var downlink = new Downlink(new Deployment(net, run), run);
        Controller controller = prepare(downlink, run);
        return new Outcome(Tally.evaluate(controller, downlink, run).metrics(), controller.curves());
    }

    /** The last slot of the run that an experiment of standard length makes with this seed. */
    default HetnetSnapshot snapshot(Hetnet net, long seed) {
        return Alone.run(this, net, seed, run -> {
            var downlink = new Downlink(new Deployment(net, run), run);
            Tally.evaluate(prepare(downlink, run), downlink, run);
            return HetnetSnapshot.of(name(), downlink);
        });
    }

    /** A double DQN for each user. */
    static DeepLearners ddqn() {
        return deep("ddqn", true);
    }

    /** A plain DQN for each user. */
    static DeepLearners dqn() {
        return deep("dqn", false);
    }

    /** A Q-table for each user. */
    static TableLearners qLearning() {
        return new TableLearners(0.1, 0.1, 0, 0.05);
    }

    /** Any covering station and any channel, drawn anew in each slot. */
    static Association random() {
        AssociationPolicy anyLink = (view, random) -> new StationChannel(
                view.stations().get(random.nextInt(view.stations().size())), random.nextInt(view.channels()));
        return new PolicyMethod("random", () -> anyLink, false);
    }

    /** The strongest covering station, and a random one of its free channels. */
    static Association maxRsrp() {
        return new MaxRsrp();
    }

    /** A search with full knowledge. */
    static CentralSearch central() {
        return new CentralSearch(10_000);
    }

    /** A rule without memory, which all users follow. */
    static Association policy(String name, AssociationPolicy policy) {
        return policies(name, () -> policy);
    }

    /** A rule of which each user has its own instance. */
    static Association policies(String name, AssociationPolicy.Factory policies) {
        return new PolicyMethod(name, policies, true);
    }

    private static DeepLearners deep(String name, boolean doubleQ) {
        var learning = new QSettings(32, 4, 0.003, true, 0.1, 1000, 100, 0.5, 0.02, 0, doubleQ, true);
        return new DeepLearners(name, List.of(64, 32, 32), false, Optimizer.ADAM, learning);
    }
}
