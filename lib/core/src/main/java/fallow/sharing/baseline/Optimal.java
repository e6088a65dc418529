package fallow.sharing.baseline;

import fallow.env.SlottedScenario;
import fallow.experiment.Budget;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.sharing.Band;
import fallow.sharing.Policy;
import fallow.sharing.optimum.Optimum;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.DrawnBand;
import java.util.function.IntFunction;

/** Each user plays its part in the {@link Optimum}. */
public record Optimal() implements Baseline {
    @Override
    public String name() {
        return "optimum";
    }

    @Override
    public IntFunction<Policy> policies(BandEnvironment environment) {
        return KnownChains.following(environment.drawn(), forecast -> {
            var optimum = new Optimum(environment.drawn(), forecast);
            return user -> seen -> optimum.act(seen, environment.sensed(user));
        });
    }

    @Override
    public void check(SlottedScenario scenario, Budget budget) {
        Baseline.super.check(scenario, budget);
        Optimum.obstacle(new DrawnBand((Band) scenario, new RunContext(1, budget, Progress.NONE)))
                .ifPresent(reason -> {
                    throw new BadInputException("the method optimum cannot run here: " + reason);
                });
    }
}
