package fallow.sharing.optimum;

import fallow.input.BadInputException;
import fallow.radio.Fading;
import fallow.sharing.BandSize;
import fallow.sharing.MarkovChannel;
import fallow.sharing.Observation;
import fallow.sharing.Policy;
import fallow.sharing.baseline.Forecast;
import fallow.sharing.baseline.KnownChains;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.DrawnBand;
import fallow.sharing.simulation.Sensed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * The best joint rule for users who share the sensed state but not who is active. Actions do not move the primary
 * users, so each state is its own problem: deal the min(N, M) channels most likely to be idle to {@link Groups} of
 * users, by dynamic programming over subsets.
 */
final class Optimum {
    private static final double MAX_GROUP_ENTRIES = 1 << 20;
    private static final double MAX_STEPS = 5e8;
    private static final int MAX_KEPT_PLANS = 100_000;

    private final DrawnBand drawn;
    private final Forecast forecast;
    private final Groups groups;
    private final int depths;
    private final int everyone;
    /** [channels dealt][subset]: the most that the subset's users earn on those channels. */
    private final double[][] best;

    private final double[] onChannel;
    private final Map<List<Integer>, int[]> plans = new HashMap<>();
    private int[] plan = new int[0];
    private int planSlot = -1;

    private Optimum(DrawnBand drawn, Forecast forecast) {
        this.drawn = drawn;
        this.forecast = forecast;
        groups = new Groups(drawn);
        depths = depths(drawn.size);
        everyone = (1 << drawn.size.users()) - 1;
        best = new double[depths + 1][everyone + 1];
        onChannel = new double[everyone + 1];
    }

    /** For independent Markov channels that are sensed without error. */
    static Solution solution(DrawnBand drawn) {
        BandSize size = drawn.size;
        Unsolved.unless(drawn.band.propagation().fading() == Fading.NONE, "it needs perfect sensing and no fading");
        Unsolved.unless(
                Groups.entries(size) <= MAX_GROUP_ENTRIES && affordable(drawn),
                "it is too large to compute for " + size.users() + " users, " + size.channels() + " channels and "
                        + size.powerLevels() + " power levels");
        return new Solution() {
            @Override
            public double meanReward() {
                return Optimum.meanReward(drawn);
            }

            @Override
            public IntFunction<Policy> policies(BandEnvironment environment) {
                // On its own channel each user senses something else, but a joint plan needs what all know.
                var nothing = new Sensed(size.channels(), true);
                boolean ownChannel = drawn.band.sensing().ownChannelOnly();
                return KnownChains.following(drawn, forecast -> {
                    var optimum = new Optimum(drawn, forecast);
                    return user -> seen -> optimum.act(seen, ownChannel ? nothing : environment.sensed(user));
                });
            }
        };
    }

    private static boolean affordable(DrawnBand drawn) {
        int users = drawn.size.users();
        double full = Math.pow(3, users);
        double last = Math.pow(2, users);
        double[] steps = {0};
        return states(drawn).walk((depth, forecastCase, probability) -> {
            steps[0] += 20 + (depth + 1 == depths(drawn.size) ? 2 * last : full);
            return steps[0] < MAX_STEPS;
        });
    }

    private static double meanReward(DrawnBand drawn) {
        Optimum optimum = new Optimum(drawn, Forecast.of(drawn.evaluatedChains().orElseThrow()));
        if (Double.isNaN(optimum.groups.onBusy)) {
            return Double.NaN;
        }
        double[] total = {0};
        states(drawn).walk((depth, forecastCase, probability) -> {
            optimum.deal(depth, forecastCase);
            total[0] += depth + 1 == optimum.depths ? probability * optimum.best[depth + 1][optimum.everyone] : 0;
            return true;
        });
        return total[0] / optimum.groups.senders[optimum.everyone];
    }

    private static SensedStates states(DrawnBand drawn) {
        List<MarkovChannel> chains = drawn.evaluatedChains().orElseThrow();
        return new SensedStates(chains, Forecast.of(chains), depths(drawn.size));
    }

    private static int depths(BandSize size) {
        return Math.min(size.users(), size.channels());
    }

    /** Adds one channel to those dealt. Of the last one, only the entry for everyone is needed. */
    private void deal(int depth, int forecastCase) {
        value(forecastCase);
        double[] before = best[depth];
        for (int subset = depth + 1 == depths ? everyone : 1; subset <= everyone; subset++) {
            int group = bestGroup(before, subset);
            best[depth + 1][subset] = before[subset ^ group] + onChannel[group];
        }
    }

    private void value(int forecastCase) {
        double idle = forecast.idleNext(forecastCase);
        for (int group = 0; group <= everyone; group++) {
            onChannel[group] = idle * groups.onIdle[group] + (1 - idle) * groups.onBusy * groups.senders[group];
        }
    }

    /** Who among the subset should take the channel last valued; nobody, unless that earns more. */
    private int bestGroup(double[] before, int subset) {
        int chosen = 0;
        double most = before[subset];
        for (int group = subset; group != 0; group = (group - 1) & subset) {
            double earned = before[subset ^ group] + onChannel[group];
            if (earned > most) {
                most = earned;
                chosen = group;
            }
        }
        return chosen;
    }

    /** This user's part in the joint plan. */
    private int act(Observation seen, Sensed sensed) {
        if (planSlot != seen.slot()) {
            List<Integer> cases = new ArrayList<>(depths);
            for (int place = 0; cases.size() < depths; place++) {
                place = forecast.nextSensed(sensed, place);
                cases.add(forecast.ranked[place]);
            }
            if (plans.size() == MAX_KEPT_PLANS) {
                plans.clear();
            }
            plan = plans.computeIfAbsent(cases, unused -> plan(cases, seen));
            planSlot = seen.slot();
        }
        return plan[seen.user()];
    }

    private int[] plan(List<Integer> cases, Observation seen) {
        if (Double.isNaN(groups.onBusy)) {
            throw new BadInputException("the optimum needs one reward, of at most 0, for every busy channel");
        }
        for (int depth = 0; depth + 1 < depths; depth++) {
            deal(depth, cases.get(depth));
        }
        int[] actions = new int[drawn.size.users()];
        for (int depth = depths - 1, left = everyone; depth >= 0; depth--) {
            value(cases.get(depth));
            int group = bestGroup(best[depth], left);
            for (int rest = group; rest != 0; rest &= rest - 1) {
                int user = Integer.numberOfTrailingZeros(rest);
                actions[user] = seen.send(Forecast.channel(cases.get(depth)), groups.level(group, user));
            }
            left ^= group;
        }
        return actions;
    }
}
