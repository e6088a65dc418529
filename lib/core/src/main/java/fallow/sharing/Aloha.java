package fallow.sharing;

import fallow.radio.Fading;
import java.util.Arrays;

/**
 * Opportunistic multichannel ALOHA. It sends with probability min(1, idle channels / expected active users) on any
 * channel sensed idle, at the least power that would do alone. Under fading it knows its own gain for the coming slot,
 * and sends when that is in the top such share.
 */
final class Aloha implements Policy {
    private final Seat seat;
    private final double expectedUsers;
    private final double ownGain;
    private final int steadyLevel;
    private final boolean fades;

    Aloha(Seat seat) {
        this.seat = seat;
        World world = seat.world;
        expectedUsers = Arrays.stream(world.activeRates).sum();
        ownGain = world.gains[seat.user()][seat.user()];
        steadyLevel = world.payoffs.leastLevel(ownGain);
        fades = world.band.propagation().fading() != Fading.NONE;
    }

    @Override
    public int act(Observation seen) {
        int idle = seen.idleCount();
        if (idle == 0) {
            return Observation.SILENT;
        } else if (!fades) {
            boolean sends = idle >= expectedUsers || seen.random().nextDouble() * expectedUsers < idle;
            return sends ? anyIdleChannel(seen, steadyLevel) : Observation.SILENT;
        }
        double fade = seat.air.fade(seen.slot + 1, seat.user(), seat.user());
        boolean sends = idle >= expectedUsers || fade >= seat.world.fadeExceeded(idle / expectedUsers);
        return sends ? anyIdleChannel(seen, seat.world.payoffs.leastLevel(ownGain * fade)) : Observation.SILENT;
    }

    private static int anyIdleChannel(Observation seen, int level) {
        return seen.send(seen.sensed.idleChannel((int) (seen.random().nextDouble() * seen.idleCount())), level);
    }
}
