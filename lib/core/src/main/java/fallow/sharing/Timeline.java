package fallow.sharing;

import fallow.env.Environment;
import fallow.env.Loop;
import fallow.experiment.Budget;
import fallow.learn.Strategy;
import fallow.sharing.simulation.BandEnvironment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What a method did, slot by slot, in the first 5,000 slots of one seed's evaluation. */
public record Timeline(String method, BandSize size, List<Slot> slots) {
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
    public static Timeline of(Band band, Strategy method, long seed) {
        return method.afterTraining(band, seed, Budget.standard(), loop -> {
            List<Slot> slots = new ArrayList<>();
            while (slots.size() < SLOTS && !loop.environment().cut()) {
                slots.add(next(loop, (BandEnvironment) loop.environment()));
            }
            return new Timeline(method.name(), band.size(), slots);
        });
    }

    private static Slot next(Loop loop, BandEnvironment air) {
        List<String> sensed = IntStream.range(0, air.users())
                .mapToObj(user -> air.sensed(user).toString())
                .toList();
        loop.step();
        return new Slot(
                IntStream.range(0, air.drawn().size.channels())
                        .mapToObj(
                                c -> air.busy(c) ? Holder.PRIMARY_USER : air.jammed(c) ? Holder.JAMMER : Holder.NOBODY)
                        .toList(),
                IntStream.range(0, sensed.size())
                        .filter(user -> air.lastAction(user) != Environment.NO_ACTION)
                        .mapToObj(user -> move(air, user, sensed.get(user)))
                        .toList());
    }

    private static Move move(BandEnvironment air, int user, String sensed) {
        int channel = air.channelOf(user);
        if (channel < 0) {
            return new Move(user, sensed, -1, -1, Fate.SILENT);
        }
        Fate fate;
        if (air.gotThrough(user)) {
            fate = air.metAnother(user) ? Fate.SHARED_SUCCESS : Fate.SUCCESS;
        } else if (air.busy(channel)) {
            fate = Fate.HIT_PRIMARY_USER;
        } else {
            fate = air.metAnother(user) && !air.jammed(channel) ? Fate.HIT_OTHER_USER : Fate.TOO_WEAK;
        }
        return new Move(
                user,
                sensed,
                channel,
                (air.lastAction(user) - 1) % air.drawn().size.powerLevels(),
                fate);
    }

    @Override
    public String toString() {
        return slots.size() + " slots of " + method + " on " + size;
    }
}
