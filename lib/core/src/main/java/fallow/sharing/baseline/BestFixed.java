package fallow.sharing.baseline;

import fallow.sharing.Policy;
import fallow.sharing.simulation.BandEnvironment;
import java.util.function.IntFunction;

/** Always the channel that is idle most often, at top power. */
public record BestFixed() implements Baseline {
    @Override
    public String name() {
        return "best-fixed";
    }

    @Override
    public IntFunction<Policy> policies(BandEnvironment environment) {
        int level = environment.drawn().payoffs.topLevel();
        return KnownChains.following(environment.drawn(), forecast -> {
            int channel = forecast.mostIdleChannel();
            return user -> seen -> seen.send(channel, level);
        });
    }
}
