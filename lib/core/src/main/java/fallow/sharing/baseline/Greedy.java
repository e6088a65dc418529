package fallow.sharing.baseline;

import fallow.sharing.Observation;
import fallow.sharing.Policy;
import fallow.sharing.Reward;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.DrawnBand;
import fallow.sharing.simulation.Sensed;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** The channel most likely to be idle next by the transition matrices, at top power. */
public record Greedy() implements Baseline {
    @Override
    public String name() {
        return "greedy";
    }

    @Override
    public IntFunction<Policy> policies(BandEnvironment environment) {
        return KnownChains.following(
                environment.drawn(), forecast -> user -> policy(environment, user, () -> forecast));
    }

    /** Under the threshold reward it always sends, as in the paper, and otherwise only where it expects to gain. */
    static Policy policy(BandEnvironment environment, int user, Supplier<Forecast> forecasts) {
        DrawnBand drawn = environment.drawn();
        Sensed sensed = environment.sensed(user);
        int level = drawn.payoffs.topLevel();
        double onIdle = drawn.payoffs.alone(user, level);
        double onBusy = drawn.payoffs.of(true, drawn.powersMw[level] * drawn.gains[user][user], level);
        boolean alwaysSends = drawn.band.reward() instanceof Reward.Threshold;
        return seen -> {
            Forecast forecast = forecasts.get();
            int best = forecast.ranked[forecast.nextSensed(sensed, 0)];
            double idle = forecast.idleNext(best);
            boolean sends = alwaysSends || idle * onIdle + (1 - idle) * onBusy > 0;
            return sends ? seen.send(Forecast.channel(best), level) : Observation.SILENT;
        };
    }
}
