package fallow.sharing;

import fallow.env.CreditView;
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
public final class Observation extends LocalView implements CreditView {
    /** The action of sending nothing. */
    public static final int SILENT = 0;

    private final BandEnvironment environment;
    private final Sensed sensed;
    private final int powerLevels;
    private final boolean powerIsFree;

    /** What {@link #sendAt} was last given, or NaN after {@link #send}. */
    private double askedMw = Double.NaN;

    public Observation(BandEnvironment environment, int user, RandomGenerator random) {
        super(environment, user, random);
        this.environment = environment;
        powerIsFree = environment.spaces(user).amount().isPresent();
        sensed = environment.sensed(user);
        powerLevels = environment.drawn().size.powerLevels();
    }

    @Override
    public int channels() {
        return sensed.channels;
    }

    public int powerLevels() {
        return powerLevels;
    }

    @Override
    public int sensed(int channel) {
        return sensed.state(checked(channel));
    }

    /** Whether the channel was sensed idle. One that was not sensed is neither idle nor busy. */
    public boolean idle(int channel) {
        return sensed.state(checked(channel)) == Sensed.IDLE;
    }

    public boolean busy(int channel) {
        return sensed.state(checked(channel)) == Sensed.BUSY;
    }

    public int idleCount() {
        return sensed.idle.count();
    }

    /** The channel that comes {@code rank}th, from 0, among those sensed idle. */
    public int idleChannel(int rank) {
        if (idleCount() == 0) {
            throw new BadInputException("idleChannel was asked for when no channel was sensed idle; check idleCount()");
        }
        if (rank < 0 || rank >= idleCount()) {
            throw Require.refusal("the rank among the idle channels", rank, "from 0 to " + (idleCount() - 1));
        }
        return sensed.idle.member(rank);
    }

    /** Whether the channel may be used in the coming slot, as all may without {@link Band#ownerLimit}. */
    public boolean open(int channel) {
        return environment.open(checked(channel));
    }

    /** How many more hits the channel's owner has to bear for now: from 0 to 10, and infinite without a limit. */
    @Override
    public double credit(int channel) {
        return environment.credit(checked(channel));
    }

    /** The channel that it sent on in the last slot, or −1. */
    public int lastChannel() {
        return environment.channelOf(user());
    }

    /** How many packets it holds, with the one that it may now send. */
    public int queuedPackets() {
        return environment.queuedPackets(user());
    }

    /** The SNR, not in dB, that each mW will give in the coming slot. It needs {@code sensing.ownGain}. */
    public double gainPerMw() {
        if (!environment.drawn().band.sensing().ownGain()) {
            throw new BadInputException("gainPerMw was asked for, but users know it only where ownGain is true");
        }
        return environment.drawn().gains[user()][user()] * environment.comingFade(user());
    }

    /** The action of sending on a channel at a power within the band's {@code powerRangeMw}. */
    public int sendAt(int channel, double powerMw) {
        if (!powerIsFree) {
            throw new BadInputException("sendAt needs a band with powerRangeMw; here, use send(channel, level)");
        }
        int action = send(channel, 0);
        askedMw = Require.between("the power in mW", powerMw, 0, Double.MAX_VALUE);
        return action;
    }

    /** The action of sending on a channel at one of the band's {@code powersMw}. A range has one level, its top. */
    public int send(int channel, int level) {
        askedMw = Double.NaN;
        return 1
                + checked(channel) * powerLevels()
                + Require.between("the power level, an index into powersMw,", level, 0, powerLevels() - 1);
    }

    @Override
    public int channelOf(int action) {
        return environment.channelOfAction(action);
    }

    public int silent() {
        return SILENT;
    }

    /** One character a channel: {@code .} idle, {@code #} busy, {@code ?} not sensed. */
    @Override
    public String toString() {
        return sensed.toString();
    }

    double chosenPowerMw() {
        return Double.isNaN(askedMw) ? environment.drawn().powersMw[0] : askedMw;
    }

    private int checked(int channel) {
        if (channel < 0 || channel >= channels()) {
            throw Require.refusal("the channel", channel, "from 0 to " + (channels() - 1));
        }
        return channel;
    }
}
