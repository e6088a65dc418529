package fallow.sharing.simulation;

import fallow.env.Environment;
import fallow.env.Tracker;
import fallow.experiment.Curve;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A channel's hit share is the part of its owner's busy slots in which at least one user sent on it. The column is the
 * worst channel's, and an owner that was never busy was never hit.
 */
final class OwnerHits implements Tracker {
    private final Air air;
    private final int[] busySlots;
    private final int[] hitSlots;
    private double[] shares = {};

    OwnerHits(Air air) {
        this.air = air;
        busySlots = new int[air.busy.length];
        hitSlots = new int[air.busy.length];
    }

    @Override
    public void observe(Environment environment) {
        boolean[] ownerOn = air.ownerOn;
        for (int channel = 0; channel < ownerOn.length; channel++) {
            busySlots[channel] += ownerOn[channel] ? 1 : 0;
        }
        for (int user = 0; user < air.channelOf.length; user++) {
            if (air.countsAsHit(user)) {
                hitSlots[air.channelOf[user]]++;
            }
        }
    }

    @Override
    public Map<String, Double> endStretch() {
        shares = new double[busySlots.length];
        Arrays.setAll(shares, channel -> hitSlots[channel] / Math.max(1.0, busySlots[channel]));
        Arrays.fill(busySlots, 0);
        Arrays.fill(hitSlots, 0);
        return Map.of("owner_hit", Arrays.stream(shares).max().orElseThrow());
    }

    @Override
    public Map<String, Curve> curves() {
        double[] channels = IntStream.range(0, shares.length).asDoubleStream().toArray();
        return Map.of("owner_hits", Curve.of(channels, shares));
    }
}
