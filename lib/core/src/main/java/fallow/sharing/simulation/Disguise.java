package fallow.sharing.simulation;

import fallow.sharing.PrimaryUsers;
import java.util.random.RandomGenerator;

/** The same primary users on the channels that somebody sends on, and their opposite on all others. */
final class Disguise implements PrimaryUsers {
    private final PrimaryUsers users;
    private final int[] channelOfUser;
    private final boolean[] trulyBusy;

    /** Disguises the present slot at once. */
    Disguise(PrimaryUsers users, Air air) {
        this.users = users;
        channelOfUser = air.channelOf;
        trulyBusy = air.busy.clone();
        air.ownerOn = trulyBusy;
        show(air.busy);
    }

    @Override
    public void advance(int slot, boolean[] busy, RandomGenerator random) {
        users.advance(slot, trulyBusy, random);
        show(busy);
    }

    private void show(boolean[] busy) {
        for (int channel = 0; channel < busy.length; channel++) {
            busy[channel] = !trulyBusy[channel];
        }
        for (int channel : channelOfUser) {
            if (channel != Air.NONE) {
                busy[channel] = trulyBusy[channel];
            }
        }
    }
}
