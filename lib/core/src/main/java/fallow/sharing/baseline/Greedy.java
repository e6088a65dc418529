package fallow.sharing.baseline;

import fallow.sharing.Policy;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.ChannelSet;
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
        ChannelSet open = environment.open();
        return seen -> {
            Forecast forecast = forecasts.get();
            int best = forecast.ranked[forecast.nextSensed(sensed, 0)];
            if (environment.open(Forecast.channel(best))) {
                return bet.on(seen, Forecast.channel(best), forecast.idleNext(best));
            }
            // Where the best of all is closed, most are.
            int chosen = -1;
            double most = -1;
            for (int channel = open.after(-1); channel >= 0; channel = open.after(channel)) {
                double idle = forecast.idleNext(channel, sensed.state(channel));
                chosen = idle > most ? channel : chosen;
                most = Math.max(most, idle);
            }
            return chosen < 0 ? seen.silent() : bet.on(seen, chosen, most);
        };
    }
}
