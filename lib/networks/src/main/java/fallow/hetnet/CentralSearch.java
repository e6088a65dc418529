package fallow.hetnet;

import fallow.env.AgentContext;
import fallow.experiment.RunContext;
import fallow.input.Require;
import fallow.learn.AgentCost;
import java.util.List;

/**
 * A controller that knows every path loss and maximises the sum of rewards; it may leave a user without a link. It
 * tries every assignment where there are few, and anneals where there are many.
 *
 * @param movesPerUser the length of the annealing
 */
public record CentralSearch(int movesPerUser) implements Association {
    private static final double MOST_ASSIGNMENTS = 2e6;

    public CentralSearch {
        Require.between("movesPerUser", movesPerUser, 1, 100_000_000);
    }

    @Override
    public String name() {
        return "central";
    }

    @Override
    public Controller prepare(Downlink downlink, RunContext run) {
        Deployment deployment = downlink.deployment();
        List<StationChannel> links = Enumeration.size(deployment) <= MOST_ASSIGNMENTS
                ? Enumeration.best(deployment)
                : Annealing.best(deployment, (long) run.budget().shortened(movesPerUser) * downlink.users(), run);
        return fixed(links);
    }

    @Override
    public AgentCost cost(AgentContext user) {
        return new AgentCost(0, 3e-7 * user.run().budget().shortened(movesPerUser), "");
    }

    static Controller fixed(List<StationChannel> links) {
        return downlink -> {
            for (int user = 0; user < links.size(); user++) {
                StationChannel link = links.get(user);
                if (link.channel() != Grants.NONE) {
                    downlink.request(user, link.station(), link.channel());
                }
            }
        };
    }
}
