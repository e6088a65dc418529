package fallow.hetnet;

import fallow.env.Agent;
import fallow.env.AgentContext;
import java.io.Serializable;
import java.util.random.RandomGenerator;

/** One user's rule, which sees only its {@link UserView}. */
@FunctionalInterface
public interface AssociationPolicy extends Serializable {
    /** The link to ask for in the next slot. */
    StationChannel request(UserView view, RandomGenerator random);

    /** Makes a policy with its own memory for each user of each run. */
    @FunctionalInterface
    @SuppressWarnings("FunctionalInterfaceMethodChanged") // it adapts a rule to an agent, and so does more than forward
    interface Factory extends Agent.Factory {
        AssociationPolicy create();

        @Override
        default Class<Hetnet> system() {
            return Hetnet.class;
        }

        @Override
        default Agent<UserView> agent(AgentContext user) {
            HetnetEnvironment environment = user.simulator(HetnetEnvironment.class);
            AssociationPolicy policy = create();
            return seen -> {
                StationChannel link = policy.request(seen, seen.random());
                environment.downlink.request(seen.user(), link.station(), link.channel());
                return environment.requested(seen.user());
            };
        }
    }
}
