package fallow.sharing.simulation;

import fallow.sharing.Sensing;
import java.util.Arrays;
import java.util.SplittableRandom;

/** What each user senses of the air, by the band's {@link Sensing}. */
final class Receivers {
    private final Air air;
    private final Sensing sensing;
    private final boolean perfect;
    private final boolean hearsJammer;

    /** By user, or one for all where all sense the same. */
    private final Sensed[] sensed;

    private final SplittableRandom[] random;
    private final boolean[] occupied;

    Receivers(DrawnBand drawn, Air air) {
        this.air = air;
        sensing = drawn.band.sensing();
        perfect = !sensing.errs() && !drawn.size.partialSensing();
        hearsJammer = drawn.band.jammer().isPresent();
        sensed = new Sensed[sensing.errs() || sensing.ownChannelOnly() ? drawn.size.users() : 1];
        Arrays.setAll(sensed, user -> new Sensed(drawn.size.channels(), drawn.size.partialSensing()));
        random = new SplittableRandom[sensed.length];
        Arrays.setAll(random, user -> drawn.run.random("sensing", user));
        occupied = hearsJammer ? new boolean[air.busy.length] : air.busy;
    }

    /** Senses the slot that the air has just played out. */
    void sense(int slot) {
        for (int channel = 0; hearsJammer && channel < occupied.length; channel++) {
            occupied[channel] = air.busy[channel] || air.jammed[channel];
        }
        if (perfect) {
            sensed[0].setAll(occupied);
            return;
        }
        for (int user = 0; user < sensed.length; user++) {
            if (sensing.ownChannelOnly()) {
                sensed[user].setOne(occupied, air.channelOf[user], sensing, random[user]);
            } else {
                sensed[user].set(occupied, slot, sensing, random[user]);
            }
        }
    }

    Sensed of(int user) {
        return sensed[user < sensed.length ? user : 0];
    }
}
