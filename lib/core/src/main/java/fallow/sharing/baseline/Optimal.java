package fallow.sharing.baseline;

import fallow.env.SlottedScenario;
import fallow.experiment.Budget;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.sharing.Band;
import fallow.sharing.Policy;
import fallow.sharing.optimum.Solution;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.DrawnBand;
import java.util.function.IntFunction;

/** Each user plays its part in the band's {@link Solution}. */
public record Optimal() implements Baseline {
    @Override
    public String name() {
        return "optimum";
    }

    @Override
    public IntFunction<Policy> policies(BandEnvironment environment) {
        return Solution.of(environment.drawn()).policies(environment);
    }

    @Override
    public boolean choosesPower() {
        return true;
    }

    @Override
    public void check(SlottedScenario scenario, Budget budget) {
        Baseline.super.check(scenario, budget);
        Solution.of(new DrawnBand((Band) scenario, new RunContext(1, budget, Progress.NONE)));
    }
}
