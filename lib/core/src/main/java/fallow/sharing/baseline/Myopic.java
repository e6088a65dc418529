package fallow.sharing.baseline;

import fallow.env.SlottedScenario;
import fallow.experiment.Budget;
import fallow.input.BadInputException;
import fallow.sharing.Band;
import fallow.sharing.Observation;
import fallow.sharing.Policy;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.Sensed;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

/** {@link Greedy} with transition matrices that it counts for itself during training. */
public record Myopic() implements Baseline {
    @Override
    public String name() {
        return "myopic";
    }

    @Override
    public void check(SlottedScenario scenario, Budget budget) {
        Baseline.super.check(scenario, budget);
        if (((Band) scenario).sensing().ownChannelOnly()) {
            throw new BadInputException("myopic counts the transitions of all channels, which the scope own-channel"
                    + " hides; greedy and whittle are told them, and ucb and thompson learn from one channel");
        }
    }

    @Override
    public boolean learns() {
        return true;
    }

    @Override
    public IntFunction<Policy> policies(BandEnvironment environment) {
        // Users who sense alike share one count.
        Map<Sensed, RunningCounts> bySensed = new HashMap<>();
        int trainingSlots = environment.schedule().trainingSlots();
        return user -> {
            RunningCounts counts = bySensed.computeIfAbsent(
                    environment.sensed(user), sensed -> new RunningCounts(sensed, trainingSlots));
            Policy greedy = Greedy.policy(environment, user, () -> counts.forecast);
            return new Policy() {
                @Override
                public int act(Observation seen) {
                    watch(seen);
                    return greedy.act(seen);
                }

                @Override
                public void watch(Observation seen) {
                    counts.see(seen.slot());
                }
            };
        };
    }
}
