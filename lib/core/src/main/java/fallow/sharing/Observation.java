package fallow.sharing;

import fallow.input.BadInputException;
import fallow.input.Require;
import java.util.random.RandomGenerator;

/**
 * All that one user knows when it chooses for the next slot. Channels, power levels and users count from 0. The
 * object is reused from slot to slot, so copy what you want to keep.
 */
public final class Observation {
    /** The action of sending nothing. */
    public static final int SILENT = 0;

    private final Seat seat;
    private final RandomGenerator random;
    final Sensed sensed;
    int slot;

    Observation(Seat seat, Sensed sensed) {
        this.seat = seat;
        this.sensed = sensed;
        random = seat.random("actions");
    }

    public int user() {
        return seat.user();
    }

    public int channels() {
        return sensed.channels;
    }

    public int powerLevels() {
        return seat.shape().powerLevels();
    }

    /** The slot that was sensed. */
    public int slot() {
        return slot;
    }

    /** False in the evaluation, when a policy should stop exploring. */
    public boolean training() {
        return slot < seat.trainingSlots();
    }

    /** This user's own random stream, which the seed decides. */
    public RandomGenerator random() {
        return random;
    }

    /** Whether the channel was sensed idle. One that was not sensed is neither idle nor busy. */
    public boolean idle(int channel) {
        return sensed.state(checked(channel)) == Sensed.IDLE;
    }

    public boolean busy(int channel) {
        return sensed.state(checked(channel)) == Sensed.BUSY;
    }

    public int idleCount() {
        return sensed.idleCount;
    }

    /** The channel that comes {@code rank}th, from 0, among those sensed idle. */
    public int idleChannel(int rank) {
        if (idleCount() == 0) {
            throw new BadInputException("idleChannel was asked for when no channel was sensed idle; check idleCount()");
        }
        return sensed.idleChannel(Require.between("the rank among the idle channels", rank, 0, idleCount() - 1));
    }

    /** The action of sending on a channel at one of the band's {@code powersMw}. */
    public int send(int channel, int level) {
        return 1
                + checked(channel) * powerLevels()
                + Require.between("the power level, an index into powersMw,", level, 0, powerLevels() - 1);
    }

    public int silent() {
        return SILENT;
    }

    /** One character a channel: {@code .} idle, {@code #} busy, {@code ?} not sensed. */
    @Override
    public String toString() {
        var text = new StringBuilder();
        for (int channel = 0; channel < channels(); channel++) {
            text.append(".#?".charAt(sensed.state(channel)));
        }
        return text.toString();
    }

    private int checked(int channel) {
        if (channel < 0 || channel >= channels()) {
            throw Require.refusal("the channel", channel, "from 0 to " + (channels() - 1));
        }
        return channel;
    }
}
