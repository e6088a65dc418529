package fallow.sharing.baseline;

import fallow.radio.Fading;
import fallow.sharing.Observation;
import fallow.sharing.Policy;
import fallow.sharing.Propagation;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.ChannelSet;
import fallow.sharing.simulation.DrawnBand;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Opportunistic multichannel ALOHA. It sends with probability min(1, idle channels / expected active users) on any
 * channel sensed idle, at the least power that would do alone. Under fading it knows its own gain for the coming slot,
 * and sends when that is in the top such share. A user that senses only its own channel takes all for idle.
 * A closed channel counts as busy.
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
        if (paths.fading() == Fading.NONE) {
            return user -> steady(
                    new Candidates(environment, user),
                    expectedUsers,
                    drawn.payoffs.leastLevel(drawn.gains[user][user]));
        }
        // By the number of idle channels: the fade that is exceeded in the share of slots in which a user should send.
        double[] leastFades = IntStream.rangeClosed(0, drawn.size.channels())
                .mapToDouble(idle -> idle == 0
                        ? Double.POSITIVE_INFINITY
                        : idle >= expectedUsers
                                ? 0
                                : paths.fading().gainExceeded(paths.kFactor(), idle / expectedUsers))
                .toArray();
        return user -> {
            var candidates = new Candidates(environment, user);
            return seen -> {
                double fade = environment.comingFade(user);
                return fade >= leastFades[candidates.find()]
                        ? candidates.sendOnAny(seen, drawn.payoffs.leastLevel(drawn.gains[user][user] * fade))
                        : Observation.SILENT;
            };
        };
    }

    private static Policy steady(Candidates candidates, double expectedUsers, int level) {
        return seen -> {
            int idle = candidates.find();
            boolean sends = idle >= expectedUsers || (idle > 0 && seen.random().nextDouble() * expectedUsers < idle);
            return sends ? candidates.sendOnAny(seen, level) : Observation.SILENT;
        };
    }

    /** The open channels that a user takes for idle. */
    private static final class Candidates {
        private final ChannelSet open;
        private final ChannelSet idle;
        private final ChannelSet both;

        Candidates(BandEnvironment environment, int user) {
            open = environment.open();
            idle = environment.drawn().band.sensing().ownChannelOnly() ? open : environment.sensed(user).idle;
            both = new ChannelSet(environment.drawn().size.channels());
        }

        /** Finds those of the coming slot, and counts them. */
        int find() {
            both.setToBoth(open, idle);
            return both.count();
        }

        int sendOnAny(Observation seen, int level) {
            return seen.send(both.member((int) (seen.random().nextDouble() * both.count())), level);
        }
    }
}
