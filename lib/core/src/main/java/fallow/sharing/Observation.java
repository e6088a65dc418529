package fallow.sharing;

import fallow.env.LocalView;
import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.Sensed;
import java.util.random.RandomGenerator;

/**
 * All that one user knows when it chooses for the next slot. Channels, power levels and users count from 0. The
 * object is reused from slot to slot, so copy what you want to keep.
 */
public final class Observation extends LocalView {
    /** The action of sending nothing. */
    public static final int SILENT = 0;

    private final Sensed sensed;
    private final int powerLevels;

    public Observation(BandEnvironment environment, int user, RandomGenerator random) {
        super(environment, user, random);
        sensed = environment.sensed(user);
        powerLevels = environment.drawn().size.powerLevels();
    }

    public int channels() {
        return sensed.channels;
    }

    public int powerLevels() {
        return powerLevels;
    }

    /** Whether the channel was sensed idle. One that was not sensed is neither idle nor busy. */
    public boolean idle(int channel) {
        return sensed.state(checked(channel)) == Sensed.IDLE;
    }

    public boolean busy(int channel) {
        return sensed.state(checked(channel)) == Sensed.BUSY;
    }

    public int idleCount() {
        return sensed.idleCount();
    }

    /** The channel that comes {@code rank}th, from 0, among those sensed idle. */
    public int idleChannel(int rank) {
        if (idleCount() == 0) {
            throw new BadInputException("idleChannel was asked for when no channel was sensed idle; check idleCount()");
        }
        if (rank < 0 || rank >= idleCount()) {
            throw Require.refusal("the rank among the idle channels", rank, "from 0 to " + (idleCount() - 1));
        }
        return sensed.idleChannel(rank);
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
        return sensed.toString();
    }

    private int checked(int channel) {
        if (channel < 0 || channel >= channels()) {
            throw Require.refusal("the channel", channel, "from 0 to " + (channels() - 1));
        }
        return channel;
    }
}
