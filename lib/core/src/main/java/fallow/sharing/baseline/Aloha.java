package fallow.sharing.baseline;

import fallow.radio.Fading;
import fallow.sharing.Observation;
import fallow.sharing.Policy;
import fallow.sharing.Propagation;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.DrawnBand;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Opportunistic multichannel ALOHA. It sends with probability min(1, idle channels / expected active users) on any
 * channel sensed idle, at the least power that would do alone. Under fading it knows its own gain for the coming slot,
 * and sends when that is in the top such share. A user that senses only its own channel takes all for idle.
 */
public record Aloha() implements Baseline {
    @Override
    public String name() {
        return "aloha";
    }

    @Override
    public IntFunction<Policy> policies(BandEnvironment environment) {
        DrawnBand drawn = environment.drawn();
        double expectedUsers = Arrays.stream(drawn.activeRates).sum();
        Propagation paths = drawn.band.propagation();
        boolean blind = drawn.band.sensing().ownChannelOnly();
        if (paths.fading() == Fading.NONE) {
            return user -> steady(blind, expectedUsers, drawn.payoffs.leastLevel(drawn.gains[user][user]));
        }
        // By the number of idle channels: the fade that is exceeded in the share of slots in which a user should send.
        double[] leastFades = IntStream.rangeClosed(0, drawn.size.channels())
                .mapToDouble(idle -> idle == 0
                        ? Double.POSITIVE_INFINITY
                        : idle >= expectedUsers
                                ? 0
                                : paths.fading().gainExceeded(paths.kFactor(), idle / expectedUsers))
                .toArray();
        return user -> seen -> {
            double fade = environment.comingFade(user);
            return fade >= leastFades[candidates(seen, blind)]
                    ? anyCandidate(seen, blind, drawn.payoffs.leastLevel(drawn.gains[user][user] * fade))
                    : Observation.SILENT;
        };
    }

    private static Policy steady(boolean blind, double expectedUsers, int level) {
        return seen -> {
            int idle = candidates(seen, blind);
            boolean sends = idle >= expectedUsers || (idle > 0 && seen.random().nextDouble() * expectedUsers < idle);
            return sends ? anyCandidate(seen, blind, level) : Observation.SILENT;
        };
    }

    private static int candidates(Observation seen, boolean blind) {
        return blind ? seen.channels() : seen.idleCount();
    }

    private static int anyCandidate(Observation seen, boolean blind, int level) {
        int rank = (int) (seen.random().nextDouble() * candidates(seen, blind));
        return seen.send(blind ? rank : seen.idleChannel(rank), level);
    }
}
