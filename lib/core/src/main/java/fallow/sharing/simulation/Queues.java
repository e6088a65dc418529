package fallow.sharing.simulation;

import fallow.env.Environment;
import fallow.env.Tracker;
import fallow.sharing.Traffic;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Users who keep each packet until it gets through: see {@link Traffic}. */
final class Queues extends Demand {
    private final int bufferPackets;
    private final Queue[] queues;

    /** Of all users in the last slot. */
    private int delivered;

    private long delaySlots;
    private long ageSlots;
    private int arrived;
    private int dropped;

    Queues(DrawnBand drawn, Traffic traffic) {
        super(
                drawn,
                DoubleStream.generate(traffic::arrivalRate)
                        .limit(drawn.size.users())
                        .toArray());
        bufferPackets = traffic.bufferPackets();
        queues = new Queue[active.length];
        Arrays.setAll(queues, user -> new Queue());
    }

    @Override
    void endSlot(int slot, boolean[] gotThrough) {
        delivered = 0;
        delaySlots = 0;
        ageSlots = 0;
        arrived = 0;
        dropped = 0;
        for (int user = 0; user < queues.length; user++) {
            Queue queue = queues[user];
            if (gotThrough[user]) {
                queue.deliverOldest();
                delivered++;
                delaySlots += queue.age(slot);
            }
            ageSlots += queue.age(slot);
            if (packetArrives(user)) {
                arrived++;
                if (queue.size < bufferPackets) {
                    queue.add(slot + 1);
                } else {
                    dropped++;
                }
            }
            active[user] = queue.size > 0;
        }
    }

    @Override
    int packets(int user) {
        return queues[user].size;
    }

    @Override
    List<Tracker> columns() {
        return List.of(
                ratio("delay", unused -> delaySlots, unused -> delivered),
                ratio("age", unused -> ageSlots, unused -> queues.length),
                ratio("dropped", unused -> dropped, unused -> arrived));
    }

    private static Tracker ratio(String column, Tracker.SlotValue total, Tracker.SlotValue count) {
        return new Tracker() {
            private double totals;
            private double counts;

            @Override
            public void observe(Environment environment) {
                totals += total.of(environment);
                counts += count.of(environment);
            }

            @Override
            public Map<String, Double> endStretch() {
                double mean = totals / counts;
                totals = 0;
                counts = 0;
                return Map.of(column, mean);
            }
        };
    }

    /** The slots in which one user's packets arrived, in a ring that grows. */
    private static final class Queue {
        private int[] arrivals = new int[16];
        private int oldest;
        private int size;

        /** Until a first delivery, age counts from the start of the run. */
        private int arrivalOfLastDelivered = 1;

        void add(int slot) {
            if (size == arrivals.length) {
                arrivals = Arrays.copyOf(arrivals, 2 * size);
                System.arraycopy(arrivals, 0, arrivals, size, oldest);
            }
            arrivals[(oldest + size++) % arrivals.length] = slot;
        }

        void deliverOldest() {
            arrivalOfLastDelivered = arrivals[oldest];
            oldest = (oldest + 1) % arrivals.length;
            size--;
        }

        /** The slots since the newest delivered packet arrived, with both ends counted. */
        int age(int slot) {
            return slot - arrivalOfLastDelivered + 1;
        }
    }
}
