package fallow.sharing.optimum;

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
 * users, so each state is its own problem: a {@link Dealer} deals the min(N, M) channels most likely to be idle.
 */
final class Optimum implements Solution {
    private static final double MAX_STEPS = 5e8;
    private static final int MAX_KEPT_PLANS = 100_000;

    private final DrawnBand drawn;
    private final int depths;
    private final Forecast evaluated;
    private final SensedStates states;
    private final Groups groups;

    /** For independent Markov channels that are sensed without error. */
    Optimum(DrawnBand drawn, List<MarkovChannel> chains) {
        this.drawn = drawn;
        BandSize size = drawn.size;
        depths = Math.min(size.users(), size.channels());
        evaluated = Forecast.of(chains);
        states = new SensedStates(chains, evaluated, depths);
        Unsolved.unless(Groups.fit(size) && affordable(), Unsolved.tooLarge(size));
        groups = Groups.exact(drawn);
    }

    private boolean affordable() {
        double full = Math.pow(3, drawn.size.users());
        double last = Math.pow(2, drawn.size.users());
        double[] steps = {0};
        return states.walk((depth, forecastCase, probability) -> {
            steps[0] += 20 + (depth + 1 == depths ? 2 * last : full);
            return steps[0] < MAX_STEPS;
        });
    }

    @Override
    public double meanReward() {
        var dealer = new Dealer(groups, depths);
        double[] total = {0};
        states.walk((depth, forecastCase, probability) -> {
            dealer.deal(depth, evaluated.idleNext(forecastCase), 0);
            total[0] += depth + 1 == depths ? probability * dealer.earned(depths) : 0;
            return true;
        });
        return total[0] / groups.senders[dealer.everyone];
    }

    @Override
    public IntFunction<Policy> policies(BandEnvironment environment) {
        // On its own channel each user senses something else, but a joint plan needs what all know.
        var nothing = new Sensed(drawn.size.channels(), true);
        boolean ownChannel = drawn.band.sensing().ownChannelOnly();
        return KnownChains.following(drawn, forecast -> {
            var plans = new Plans(forecast);
            return user -> seen -> plans.act(seen, ownChannel ? nothing : environment.sensed(user));
        });
    }

    /** Everyone's actions in each state met so far, by the cases of its best channels. */
    private final class Plans {
        private final Forecast forecast;
        private final Dealer dealer = new Dealer(groups, depths);
        private final Map<List<Integer>, int[]> plans = new HashMap<>();
        private int[] plan = new int[0];
        private int planSlot = -1;

        Plans(Forecast forecast) {
            this.forecast = forecast;
        }

        int act(Observation seen, Sensed sensed) {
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
            int[] channels = new int[depths];
            for (int depth = 0; depth < depths; depth++) {
                channels[depth] = Forecast.channel(cases.get(depth));
                dealer.deal(depth, forecast.idleNext(cases.get(depth)), 0);
            }
            int[] actions = new int[drawn.size.users()];
            dealer.writeActions(channels, depths, seen, actions);
            return actions;
        }
    }
}
