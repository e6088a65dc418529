package fallow.sharing.baseline;

import fallow.sharing.Policy;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.Sensed;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** The open channel most likely to be idle next by the transition matrices, at top power. */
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
            for (int each : forecast.ranked) {
                int channel = Forecast.channel(each);
                if (sensed.state(channel) == Forecast.state(each) && environment.open(channel)) {
                    return bet.on(seen, channel, forecast.idleNext(each));
                }
            }
            return seen.silent();
        };
    }
}
