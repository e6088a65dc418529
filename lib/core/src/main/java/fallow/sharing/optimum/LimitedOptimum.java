package fallow.sharing.optimum;

import fallow.sharing.MarkovChannel;
import fallow.sharing.Policy;
import fallow.sharing.optimum.PricedRules.Rule;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.DrawnBand;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import org.ojalgo.optimisation.Optimisation;
import org.ojalgo.optimisation.linear.LinearSolver;

/**
 * The best mixture of joint rules that hits each owner in at most a share {@code ownerLimit} of its busy slots. It is a
 * linear program, solved by column generation: mix the rules found so far, read each channel's price for a hit from the
 * dual, and add the best rule at those prices. What that rule is worth bounds the optimum from above, so the search
 * ends when the mixture earns as much.
 */
final class LimitedOptimum implements Solution {
    private static final int MAX_CHANNELS = 64;
    private static final int MAX_RULES = 1000;
    private static final int MAX_PIVOTS = 10_000;
    private static final double PROHIBITIVE_PRICE = 1e100;

    /** As a share of the optimum without a limit. */
    private static final double PRECISION = 1e-9;

    static {
        // Without this, ojAlgo writes a notice about the machine to standard output, among the results.
        System.setProperty("shut.up.ojAlgo", "true");
    }

    private final double limit;
    private final double activeUsers;
    private final List<Rule> rules = new ArrayList<>();

    /** The best mixture so far: its sum of rewards in a slot, and its price for a hit on each channel. */
    private double reward;

    private final double[] prices;
    private final double[] busyShares;

    LimitedOptimum(DrawnBand drawn, List<MarkovChannel> chains, double limit) {
        String tooLarge = "under ownerLimit " + Unsolved.tooLarge(drawn.size);
        Unsolved.unless(chains.size() <= MAX_CHANNELS && Paced.plansJointly(drawn.size), tooLarge);
        this.limit = limit;
        activeUsers = Arrays.stream(drawn.activeRates).sum();
        prices = new double[chains.size()];
        busyShares = chains.stream().mapToDouble(chain -> 1 - chain.idleShare()).toArray();
        var search = new PricedRules(chains, Groups.exact(drawn), tooLarge);
        if (limit == 0) {
            // No price is too high, and nothing is left to mix. The simplex method can cycle on such a program.
            Arrays.fill(prices, PROHIBITIVE_PRICE);
            reward = search.bestAt(prices).reward();
            return;
        }
        Rule rule = search.bestAt(prices);
        double unlimited = rule.reward();
        while (worth(rule) - reward > PRECISION * unlimited) {
            Unsolved.unless(rules.size() < MAX_RULES, tooLarge);
            rules.add(rule);
            mix(unlimited);
            rule = search.bestAt(prices);
        }
    }

    @Override
    public double meanReward() {
        return reward / activeUsers;
    }

    /** Rules drawn at random from the mixture would often meet closed channels, so users pace themselves. */
    @Override
    public IntFunction<Policy> policies(BandEnvironment environment) {
        return Paced.from(prices, environment);
    }

    /** A rule's reward, after paying for its hits beyond the limit and being paid for those that it leaves. */
    private double worth(Rule rule) {
        double worth = rule.reward();
        for (int channel = 0; channel < prices.length; channel++) {
            worth -= prices[channel] * (rule.hits()[channel] - limit * busyShares[channel]);
        }
        return worth;
    }

    /**
     * Finds the rules' weights, which sum to at most 1 and leave the rest to silence. The solver minimises, and is
     * given numbers near 1: rewards in the given unit, and hits as shares of the busy slots.
     */
    private void mix(double rewardUnit) {
        var program = LinearSolver.newBuilder(byRule(rule -> -rule.reward() / rewardUnit));
        for (int channel = 0; channel < prices.length; channel++) {
            int row = channel;
            program.inequality(limit, byRule(rule -> perBusySlot(rule.hits()[row], row)));
        }
        var options = new Optimisation.Options();
        options.iterations_abort = MAX_PIVOTS;
        Optimisation.Result best =
                program.inequality(1, byRule(rule -> 1)).build(options).solve();
        Unsolved.unless(best.getState().isOptimal(), "its linear program could not be solved");
        var duals = best.getDualSolution().orElseThrow().get();
        reward = Math.max(0, -best.getValue() * rewardUnit);
        Arrays.setAll(prices, channel -> perBusySlot(Math.max(0, duals.doubleValue(channel)) * rewardUnit, channel));
    }

    private double[] byRule(ToDoubleFunction<Rule> value) {
        return rules.stream().mapToDouble(value).toArray();
    }

    private double perBusySlot(double value, int channel) {
        return busyShares[channel] == 0 ? 0 : value / busyShares[channel];
    }
}
