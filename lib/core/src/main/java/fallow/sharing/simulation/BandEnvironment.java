package fallow.sharing.simulation;

import fallow.env.Environment;
import fallow.env.Schedule;
import fallow.env.Spaces;
import fallow.env.TeamEffects;
import fallow.env.Tracker;
import fallow.experiment.Budget;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.sharing.Band;
import fallow.sharing.BandSize;
import fallow.sharing.Jammer;
import fallow.sharing.Observation;
import fallow.sharing.PrimaryUsers;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Users sense a slot, choose, and meet the next. The primary users, the activity, the sensing errors and the fades
 * come from streams that no action touches. A user's state is a 1 for each channel that it sensed busy and, under
 * partial sensing, then for each that it sensed idle. An action is 0 for silence, or 1 + channel·L + level.
 */
public final class BandEnvironment implements Environment, TeamEffects {
    private final Band band;
    private final Budget budget;
    private final Spaces spaces;
    private final @Nullable Jammer jammer;
    private final boolean perfectSensing;
    private final boolean[] active;
    private final int[] lastActions;
    private final SplittableRandom[] activityRandom;

    /** By user, or one for all where nobody errs, since then all sense the same. */
    private final Sensed[] sensed;

    private final SplittableRandom[] sensingRandom;
    private final boolean[] occupied;
    private DrawnBand drawn;
    private Air air;
    private PrimaryUsers primaryUsers;
    private SplittableRandom primaryRandom;
    private int slot;

    public BandEnvironment(Band band, long seed, Budget budget) {
        this.band = band;
        this.budget = budget;
        BandSize size = band.size();
        spaces = band.spaces();
        jammer = band.jammer().orElse(null);
        perfectSensing = !band.sensing().errs() && !size.partialSensing();
        active = new boolean[size.users()];
        lastActions = new int[size.users()];
        activityRandom = new SplittableRandom[size.users()];
        sensed = new Sensed[band.sensing().errs() ? size.users() : 1];
        Arrays.setAll(sensed, user -> new Sensed(size.channels(), size.partialSensing()));
        sensingRandom = new SplittableRandom[sensed.length];
        occupied = new boolean[size.channels()];
        reset(seed);
    }

    @Override
    public void reset(long seed) {
        var run = new RunContext(seed, budget, Progress.NONE);
        drawn = new DrawnBand(band, run);
        air = new Air(drawn);
        primaryUsers = drawn.primaryUsers();
        primaryRandom = run.random("primary users");
        Arrays.setAll(activityRandom, user -> run.random("activity", user));
        Arrays.setAll(sensingRandom, user -> run.random("sensing", user));
        Arrays.fill(lastActions, NO_ACTION);
        slot = 0;
        moveAndSense();
        drawActivity();
    }

    @Override
    public void step(int... actions) {
        requireValid(actions, Observation.SILENT);
        for (int user = 0; user < actions.length; user++) {
            lastActions[user] = active[user] ? actions[user] : NO_ACTION;
        }
        slot++;
        moveAndSense();
        air.resolve(slot, lastActions);
        drawActivity();
    }

    private void moveAndSense() {
        primaryUsers.advance(slot, air.busy, primaryRandom);
        boolean[] heard = air.busy;
        if (jammer != null) {
            jammer.cover(slot, air.jammed);
            for (int channel = 0; channel < occupied.length; channel++) {
                occupied[channel] = air.busy[channel] || air.jammed[channel];
            }
            heard = occupied;
        }
        if (perfectSensing) {
            sensed[0].setAll(heard);
        } else {
            for (int user = 0; user < sensed.length; user++) {
                sensed[user].set(heard, slot, band.sensing(), sensingRandom[user]);
            }
        }
    }

    private void drawActivity() {
        for (int user = 0; user < active.length; user++) {
            active[user] = activityRandom[user].nextDouble() < drawn.activeRates[user];
        }
    }

    @Override
    public int users() {
        return active.length;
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
        return active[user];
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

    @Override
    public void writeState(int user, float[] into) {
        sensed(user).write(into);
    }

    @Override
    public void writeEffects(int user, double[] weights, float[] into) {
        air.effects(user, weights, into);
    }

    @Override
    public Observation view(int user, RandomGenerator random) {
        return new Observation(this, user, random);
    }

    @Override
    public Tracker columns() {
        return new SharingColumns(air, lastActions);
    }

    public DrawnBand drawn() {
        return drawn;
    }

    public Sensed sensed(int user) {
        return sensed[user < sensed.length ? user : 0];
    }

    /** Whether the channel's primary user was on it in the last slot. */
    public boolean busy(int channel) {
        return air.busy[channel];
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
