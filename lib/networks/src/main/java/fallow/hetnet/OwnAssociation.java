package fallow.hetnet;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.input.Internal;
import fallow.learn.PerUserStrategy;

/** Every user follows an {@link AssociationPolicy}. */
record OwnAssociation(@Internal String name, AssociationPolicy.Factory policies) implements PerUserStrategy {
    @Override
    public Agent<UserView> agent(AgentContext user) {
        HetnetEnvironment environment = user.capability(HetnetEnvironment.class);
        AssociationPolicy policy = policies.create();
        return seen -> {
            StationChannel link = policy.request(seen, seen.random());
            environment.downlink.request(seen.user(), link.station(), link.channel());
            return environment.requested(seen.user());
        };
    }
}
