package fallow.sharing;

import fallow.input.Default;
import fallow.input.Require;

/**
 * A queue at each user. A packet may arrive at the start of a slot and be sent in it. The user is active while it
 * holds one, sends the oldest, and keeps it until it gets through.
 *
 * @param arrivalRate the probability of an arrival in a slot
 * @param bufferPackets how many a user can hold, with the one being sent; further arrivals are dropped
 */
public record Traffic(double arrivalRate, @Default("1000") int bufferPackets) {
    public Traffic {
        Require.positive("arrivalRate", arrivalRate, 1);
        Require.between("bufferPackets", bufferPackets, 1, 1_000_000);
    }
}
