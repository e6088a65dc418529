package fallow.sharing;

import fallow.experiment.Alone;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What a method did, slot by slot, in the first 5,000 slots of one seed's evaluation. */
public record Timeline(String method, Shape shape, List<Slot> slots) {
    private static final int SLOTS = 5000;

    /** What held a channel. */
    public enum Holder {
        NOBODY,
        PRIMARY_USER,
        JAMMER
    }

    /** What came of a user's move. */
    public enum Fate {
        SILENT,
        SUCCESS,
        /** It got through, though another secondary user was on the channel. */
        SHARED_SUCCESS,
        HIT_PRIMARY_USER,
        /** It failed on an idle channel that another secondary user was on. */
        HIT_OTHER_USER,
        /** It failed alone: too little power, a fade or the jammer. */
        TOO_WEAK
    }

    /**
     * An active user's move. When it is silent, its channel and level are −1.
     *
     * @param sensed what it chose by, as {@link Observation#toString} writes it
     */
    public record Move(int user, String sensed, int channel, int level, Fate fate) {}

    /** The holder of each channel, and the active users' moves. */
    public record Slot(List<Holder> holders, List<Move> moves) {}

    public Timeline {
        slots = List.copyOf(slots);
    }

    /** Trains as that seed of an experiment does, then watches. */
    public static Timeline of(Band band, SharingMethod method, long seed) {
        return Alone.run(method, band, seed, run -> {
            var simulator = new Simulator(new World(band, run), method::policy);
            simulator.train();
            List<Slot> slots = new ArrayList<>();
            while (slots.size() < Math.min(SLOTS, simulator.world.evaluationSlots)) {
                slots.add(next(simulator));
            }
            return new Timeline(method.name(), simulator.world.shape, slots);
        });
    }

    private static Slot next(Simulator simulator) {
        List<String> sensed = List.of(simulator.observations).stream()
                .map(Observation::toString)
                .toList();
        simulator.step();
        Air air = simulator.air;
        return new Slot(
                IntStream.range(0, air.busy.length)
                        .mapToObj(
                                c -> air.busy[c] ? Holder.PRIMARY_USER : air.jammed[c] ? Holder.JAMMER : Holder.NOBODY)
                        .toList(),
                IntStream.range(0, sensed.size())
                        .filter(user -> simulator.active[user])
                        .mapToObj(user -> move(air, user, sensed.get(user)))
                        .toList());
    }

    private static Move move(Air air, int user, String sensed) {
        int channel = air.channelOf[user];
        if (channel == Air.NONE) {
            return new Move(user, sensed, Air.NONE, Air.NONE, Fate.SILENT);
        }
        Fate fate;
        if (air.succeeded[user]) {
            fate = air.shared[user] ? Fate.SHARED_SUCCESS : Fate.SUCCESS;
        } else if (air.busy[channel]) {
            fate = Fate.HIT_PRIMARY_USER;
        } else {
            fate = air.shared[user] && !air.jammed[channel] ? Fate.HIT_OTHER_USER : Fate.TOO_WEAK;
        }
        return new Move(user, sensed, channel, air.levelOf[user], fate);
    }

    @Override
    public String toString() {
        return slots.size() + " slots of " + method + " on " + shape;
    }
}
