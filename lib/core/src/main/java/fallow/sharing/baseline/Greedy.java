package fallow.sharing.baseline;

import fallow.sharing.Policy;
import fallow.sharing.simulation.BandEnvironment;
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
        boolean ownChannel = environment.drawn().band.sensing().ownChannelOnly();
        return KnownChains.following(
                environment.drawn(),
                forecast -> user -> ownChannel
                        ? new Beliefs(environment, user, forecast, (chain, idle) -> idle)
                        : policy(environment, user, () -> forecast));
    }

    /** By the last slot alone. */
    static Policy policy(BandEnvironment environment, int user, Supplier<Forecast> forecasts) {
        Sensed sensed = environment.sensed(user);
        Bet bet = Bet.of(environment.drawn(), user);
        return seen -> {
            Forecast forecast = forecasts.get();
            int best = forecast.ranked[forecast.nextSensed(sensed, 0)];
            return bet.on(seen, Forecast.channel(best), forecast.idleNext(best));
        };
    }
}
