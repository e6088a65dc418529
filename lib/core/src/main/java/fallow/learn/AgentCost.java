package fallow.learn;

import fallow.env.AgentContext;
import fallow.env.Schedule;
import fallow.env.SlottedScenario;
import fallow.experiment.Budget;
import fallow.experiment.Footprint;
import fallow.nn.Network;
import java.util.List;

/**
 * A guess at the memory and time that agents take in a run.
 *
 * @param settingsToLower what a user can lower to make them fit in memory
 */
public record AgentCost(double bytes, double seconds, String settingsToLower) {
    public static final AgentCost SMALL = new AgentCost(0, 0, "");

    private static final double SECONDS_PER_USER_SLOT = 5e-8;
    private static final double SECONDS_PER_WEIGHT_AND_ROW = 6e-11;
    private static final double SECONDS_PER_ROW = 1e-7;

    /**
     * Of training a network beside a second one of its size, such as a target. Each has weights, a gradient, two
     * moments and a transpose, and for each row of a batch every unit's value and gradient.
     *
     * @param rowsInAll how many observations pass through it in the run
     */
    public static AgentCost ofNetwork(Network.Size size, double rowsPerBatch, double rowsInAll) {
        return new AgentCost(
                Float.BYTES * (10 * size.weights() + 4 * rowsPerBatch * size.floatsPerRow()),
                rowsInAll * (SECONDS_PER_ROW + SECONDS_PER_WEIGHT_AND_ROW * size.weights()),
                "");
    }

    /** With more memory, and what to lower if it is too much. */
    public AgentCost plus(double moreBytes, String settings) {
        return new AgentCost(bytes + moreBytes, seconds, settings);
    }

    public AgentCost times(double factor) {
        return new AgentCost(factor * bytes, factor * seconds, settingsToLower);
    }

    AgentCost plus(AgentCost other) {
        return new AgentCost(
                bytes + other.bytes, seconds + other.seconds, (bytes > other.bytes ? this : other).settingsToLower);
    }

    Footprint footprint() {
        return new Footprint(bytes, settingsToLower);
    }

    static AgentCost of(Strategy strategy, List<AgentContext> users) {
        // Asking for the training slots refuses no method yet, since it may start from trained agents.
        return users.stream().map(user -> strategy.cost(user.restored(true))).reduce(SMALL, AgentCost::plus);
    }

    static AgentCost ofRun(Strategy strategy, SlottedScenario scenario, Budget budget) {
        Schedule schedule = scenario.schedule(budget);
        int users = scenario.userCount();
        return strategy.cost(AgentContext.detached(users, scenario.spaces(), schedule, budget))
                .plus(new AgentCost(0, SECONDS_PER_USER_SLOT * schedule.slots(), ""))
                .times(users);
    }
}
