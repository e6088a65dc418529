package fallow.sharing.baseline;

import fallow.sharing.Policy;
import fallow.sharing.simulation.BandEnvironment;
import java.util.function.IntFunction;

/** Always the open channel that is idle most often, at top power. */
public record BestFixed() implements Baseline {
    @Override
    public String name() {
        return "best-fixed";
    }

    @Override
    public IntFunction<Policy> policies(BandEnvironment environment) {
        int level = environment.drawn().payoffs.topLevel();
        return KnownChains.following(environment.drawn(), forecast -> {
            int[] channels = forecast.byIdleShare();
            return user -> seen -> {
                for (int channel : channels) {
                    if (environment.open(channel)) {
                        return seen.send(channel, level);
                    }
                }
                return seen.silent();
            };
        });
    }
}
