package fallow.hetnet;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.env.SlottedScenario;
import fallow.experiment.Method;
import fallow.experiment.RunContext;
import fallow.input.Settings;
import fallow.learn.Learners;
import fallow.learn.Strategy;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * A central method, which sees the whole network and makes everyone's requests. The static methods give this system's
 * own methods, central or {@link Decentralised}; all {@link Learners} run too.
 */
public interface Association extends HetnetMethod {
    /** Searches the deployment, and gives what then makes the requests in every slot. */
    Controller prepare(Downlink downlink, RunContext run);

    /** The first user to act has the controller make all requests, and each then repeats its own. */
    @Override
    default List<? extends Agent<?>> agents(List<AgentContext> users) {
        AgentContext first = users.get(0);
        HetnetEnvironment environment = first.simulator(HetnetEnvironment.class);
        Controller controller = prepare(environment.downlink, first.run());
        Agent<LocalView> follower = seen -> {
            if (seen.user() == first.user()) {
                controller.request(environment.downlink);
            }
            return environment.requested(seen.user());
        };
        return Collections.nCopies(users.size(), follower);
    }

    @Override
    default Association set(String setting, Object value) {
        return Settings.with(this, setting, value);
    }

    /** A double DQN for each user. */
    static Decentralised ddqn() {
        return new Decentralised(Presets.deep(Learners.doubleDqn()).named("ddqn"));
    }

    /** A plain DQN for each user. */
    static Decentralised dqn() {
        return new Decentralised(Presets.deep(Learners.dqn()).named("hetnet-dqn"));
    }

    /** A Q-table for each user. */
    static Decentralised qLearning() {
        return new Decentralised(Presets.table());
    }

    /** Trained together, on a value for each request: see {@link Presets#team}. */
    static Decentralised team() {
        return new Decentralised(Presets.team());
    }

    /** Any covering station and any channel, drawn anew in each slot. */
    static Decentralised random() {
        return new Decentralised(Learners.random());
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
    static Decentralised policy(String name, AssociationPolicy policy) {
        return policies(name, () -> policy);
    }

    /** A rule of which each user has its own instance. */
    static Decentralised policies(String name, AssociationPolicy.Factory policies) {
        return new Decentralised(Strategy.of(name, policies));
    }

    @Override
    default Optional<Method<SlottedScenario>> floor() {
        return Optional.empty();
    }
}
