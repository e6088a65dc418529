package fallow.sharing.simulation;

import fallow.env.Tracker;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Who has something to send. By itself, each user has in a share {@code activeRate} of the slots, at random. */
class Demand {
    /** By user, for the coming slot. */
    final boolean[] active;

    private final double[] rates;
    private final SplittableRandom[] random;

    Demand(DrawnBand drawn, double[] rates) {
        this.rates = rates;
        active = new boolean[rates.length];
        random = new SplittableRandom[rates.length];
        Arrays.setAll(random, user -> drawn.run.random("activity", user));
    }

    static Demand of(DrawnBand drawn) {
        return drawn.band
                .traffic()
                .<Demand>map(traffic -> new Queues(drawn, traffic))
                .orElseGet(() -> new Demand(drawn, drawn.activeRates));
    }

    /** Ends a slot, in which these users' packets got through, and starts the next. */
    void endSlot(int slot, boolean[] gotThrough) {
        for (int user = 0; user < active.length; user++) {
            active[user] = packetArrives(user);
        }
    }

    /** How many packets the user holds for the coming slot. */
    int packets(int user) {
        return active[user] ? 1 : 0;
    }

    /** Fresh trackers of its own result columns. */
    List<Tracker> columns() {
        return List.of();
    }

    final boolean packetArrives(int user) {
        return random[user].nextDouble() < rates[user];
    }
}
