package fallow.sharing.simulation;

import fallow.env.Environment;
import fallow.env.Schedule;
import fallow.env.Spaces;
import fallow.env.TeamEffects;
import fallow.env.Tracker;
import fallow.experiment.Budget;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.sharing.Band;
import fallow.sharing.Jammer;
import fallow.sharing.Observation;
import fallow.sharing.PrimaryUsers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Users sense a slot, choose, and meet the next. The primary users, the arrivals, the sensing errors and the fades
 * come from streams that no action touches.
 *
 * <p>A user's state is a 1 for each channel that it sensed busy and, under partial sensing, then for each that it
 * sensed idle. Its coming fade and its queue's length follow where it knows them, each as x / (1 + x), and then under
 * a limit each channel's credit, as a share of the most. An action is 0
 * for silence, or 1 + channel·L + level. With a power range L is 1, and the action's amount is the power in mW.
 */
public final class BandEnvironment implements Environment, TeamEffects {
    private static final double[] NO_POWERS = {};
    private static final int WARM_UP_SLOTS = 1000;

    private final Band band;
    private final Budget budget;
    private final Spaces spaces;
    private final @Nullable Jammer jammer;
    private final int[] lastActions;
    private final ChannelSet open;
    private DrawnBand drawn;
    private Air air;
    private Receivers receivers;
    private Demand demand;
    private @Nullable Credits credits;
    private PrimaryUsers primaryUsers;
    private SplittableRandom primaryRandom;
    private int slot;

    public BandEnvironment(Band band, long seed, Budget budget) {
        this.band = band;
        this.budget = budget;
        spaces = band.spaces();
        jammer = band.jammer().orElse(null);
        lastActions = new int[band.userCount()];
        open = ChannelSet.all(band.channelCount());
        reset(seed);
    }

    @Override
    public void reset(long seed) {
        var run = new RunContext(seed, budget, Progress.NONE);
        drawn = new DrawnBand(band, run);
        air = new Air(drawn);
        receivers = new Receivers(drawn, air);
        demand = Demand.of(drawn);
        credits = band.ownerLimit()
                .map(limit -> new Credits(band.channelCount(), limit, open))
                .orElse(null);
        primaryUsers = drawn.primaryUsers();
        primaryRandom = run.random("primary users");
        Arrays.fill(lastActions, NO_ACTION);
        slot = 0;
        play();
    }

    @Override
    public void step(int... actions) {
        step(actions, NO_POWERS);
    }

    @Override
    public void step(int[] actions, double[] powersMw) {
        requireValid(actions, Observation.SILENT);
        if (spaces.amount().isPresent()) {
            requireInRange(actions, powersMw, spaces.amount().get());
        }
        for (int user = 0; user < actions.length; user++) {
            lastActions[user] = !demand.active[user]
                    ? NO_ACTION
                    : allowed(user, actions[user]) ? actions[user] : Observation.SILENT;
        }
        slot++;
        air.place(lastActions, powersMw);
        play();
        if (credits != null) {
            credits.book(air);
            if (slot == drawn.schedule.trainingSlots() && drawn.schedule.evaluationSlots() > 0) {
                credits.restart();
            }
        }
    }

    private void play() {
        primaryUsers.advance(slot, air.busy, primaryRandom);
        if (jammer != null) {
            jammer.cover(slot, air.jammed);
        }
        air.resolve(slot);
        receivers.sense(slot);
        demand.endSlot(slot, air.succeeded);
    }

    private void requireInRange(int[] actions, double[] powersMw, Spaces.Range range) {
        if (powersMw.length != users()) {
            throw Require.refusal(
                    "the number of powers",
                    powersMw.length,
                    users() + " with powerRangeMw: call step(actions, powersMw)");
        }
        for (int user = 0; user < powersMw.length; user++) {
            if (active(user) && actions[user] != Observation.SILENT && range.clamp(powersMw[user]) != powersMw[user]) {
                Require.between(
                        "the power of user " + user + " after slot " + slot,
                        powersMw[user],
                        range.least(),
                        range.most());
            }
        }
    }

    @Override
    public int users() {
        return lastActions.length;
    }

    @Override
    public Spaces spaces(int user) {
        return spaces;
    }

    @Override
    public Schedule schedule() {
        return drawn.schedule;
    }

    @Override
    public int slot() {
        return slot;
    }

    @Override
    public boolean active(int user) {
        return demand.active[user];
    }

    @Override
    public boolean allAllowed(int user) {
        return band.ownerLimit().isEmpty();
    }

    /** Sending on a closed channel is silence. */
    @Override
    public boolean allowed(int user, int action) {
        return credits == null || action == Observation.SILENT || open(air.channelOfAction[action]);
    }

    @Override
    public int lastAction(int user) {
        return lastActions[user];
    }

    @Override
    public double reward(int user) {
        return air.rewardOf[user];
    }

    @Override
    public boolean gotThrough(int user) {
        return air.succeeded[user];
    }

    @Override
    public boolean metAnother(int user) {
        return air.shared[user];
    }

    /** Silence would fill queues, and regret counts every slot. Otherwise the last slots refresh any memory. */
    @Override
    public void skipTraining() {
        if (band.traffic().isEmpty() && Regret.whereDefined(drawn, air).isEmpty()) {
            var silence = new int[users()];
            var noPowers = new double[users()];
            while (slot < schedule().trainingSlots() - WARM_UP_SLOTS
                    && !Thread.currentThread().isInterrupted()) {
                step(silence, noPowers);
            }
        }
    }

    @Override
    public void writeState(int user, float[] into) {
        sensed(user).write(into);
        int next = drawn.size.features();
        if (band.sensing().ownGain()) {
            into[next++] = squashed(comingFade(user));
        }
        if (band.traffic().isPresent()) {
            into[next++] = squashed(demand.packets(user));
        }
        if (credits != null) {
            credits.writeShares(into, next);
        }
    }

    private static float squashed(double value) {
        return (float) (value / (1 + value));
    }

    @Override
    public void writeEffects(int user, double[] weights, float[] into) {
        if (band.sensing().ownChannelOnly()) {
            throw new BadInputException("a team learns from what every channel would have given, which the scope"
                    + " own-channel hides; to learn from the sum of rewards, use rewardedBy");
        }
        air.effects(user, weights, into);
    }

    @Override
    public Observation view(int user, RandomGenerator random) {
        return new Observation(this, user, random);
    }

    @Override
    public Tracker columns() {
        List<Tracker> all = new ArrayList<>(List.of(new SharingColumns(air, lastActions), new OwnerHits(air)));
        all.addAll(demand.columns());
        all.addAll(Regret.whereDefined(drawn, air));
        return Tracker.all(all);
    }

    @Override
    public boolean falsifyUnseen() {
        if (band.sensing().ownChannelOnly()) {
            primaryUsers = new Disguise(primaryUsers, air);
        }
        return band.sensing().ownChannelOnly();
    }

    public DrawnBand drawn() {
        return drawn;
    }

    public Sensed sensed(int user) {
        return receivers.of(user);
    }

    public int queuedPackets(int user) {
        return demand.packets(user);
    }

    /** Whether the channel's primary user was on it in the last slot. */
    public boolean busy(int channel) {
        return air.busy[channel];
    }

    /** Whether the channel may be used in the coming slot. */
    public boolean open(int channel) {
        return open.bit(channel) == 1;
    }

    /** All of those, live. */
    public ChannelSet open() {
        return open;
    }

    /** The channel that an action sends on, or −1. */
    public int channelOfAction(int action) {
        return air.channelOfAction[Math.max(Observation.SILENT, action)];
    }

    /** See {@link Credits}. It is infinite without a limit. */
    public double credit(int channel) {
        return credits == null ? Double.POSITIVE_INFINITY : credits.of(channel);
    }

    public boolean jammed(int channel) {
        return air.jammed[channel];
    }

    /** The channel that the user sent on in the last slot, or −1. */
    public int channelOf(int user) {
        return air.channelOf[user];
    }

    /** The fading of the user's own link in the coming slot, as a ratio of mean 1. */
    public double comingFade(int user) {
        return air.fade(slot + 1, user, user);
    }
}
