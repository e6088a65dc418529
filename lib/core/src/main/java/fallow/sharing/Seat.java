package fallow.sharing;

import java.util.SplittableRandom;

/** What a user knows before a run starts. The hidden state behind it is open to the built-in methods alone. */
public final class Seat {
    private final int user;
    final World world;
    final Air air;

    Seat(int user, World world, Air air) {
        this.user = user;
        this.world = world;
        this.air = air;
    }

    /** Which user this is, from 0. */
    public int user() {
        return user;
    }

    public Shape shape() {
        return world.shape;
    }

    public int trainingSlots() {
        return world.trainingSlots;
    }

    /** A stream that depends on the seed, this user and the purpose alone. */
    public SplittableRandom random(String purpose) {
        return world.run.random("policy " + purpose, user);
    }
}
