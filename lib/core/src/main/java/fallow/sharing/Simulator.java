package fallow.sharing;

import fallow.experiment.Curve;
import fallow.experiment.LearningCurves;
import fallow.experiment.Outcome;
import fallow.input.Require;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The one loop of a run: users sense a slot, choose, and meet the next. The primary users, the activity, the sensing
 * errors and the fades come from streams that no policy touches, so every method meets the same ones.
 */
final class Simulator {
    private static final int CURVE_POINTS = 100;
    private static final int SLOTS_PER_REPORT = 64;

    final World world;
    final Air air;
    final Policy[] policies;
    final Observation[] observations;
    /** Who had something to send in the last slot. */
    final boolean[] active;

    private final int[] actions;
    private final PrimaryUsers primaryUsers;
    private final @Nullable Jammer jammer;
    private final boolean[] occupied;
    private final SplittableRandom primaryRandom;
    private final SplittableRandom[] activityRandom;
    private final SplittableRandom[] sensingRandom;
    private final boolean perfectSensing;
    private int slot;

    Simulator(World world, Policy.Factory factory) {
        this.world = world;
        air = new Air(world);
        Shape shape = world.shape;
        Sensing sensing = world.band.sensing();
        perfectSensing = !sensing.errs() && !shape.partialSensing();
        primaryUsers = world.primaryUsers();
        jammer = world.band.jammer().orElse(null);
        occupied = jammer == null ? air.busy : new boolean[shape.channels()];
        primaryRandom = world.run.random("primary users");
        policies = new Policy[shape.users()];
        observations = new Observation[shape.users()];
        active = new boolean[shape.users()];
        actions = new int[shape.users()];
        activityRandom = new SplittableRandom[shape.users()];
        // Without errors everyone senses the same, and it is worked out once.
        sensingRandom = new SplittableRandom[sensing.errs() ? shape.users() : 1];
        Arrays.setAll(activityRandom, user -> world.run.random("activity", user));
        Arrays.setAll(sensingRandom, user -> world.run.random("sensing", user));
        for (int user = 0; user < shape.users(); user++) {
            var seat = new Seat(user, world, air);
            observations[user] = new Observation(
                    seat,
                    user < sensingRandom.length
                            ? new Sensed(shape.channels(), shape.partialSensing())
                            : observations[0].sensed);
            policies[user] = factory.create(seat);
        }
        moveAndSense();
    }

    /** Trains, then evaluates. */
    Outcome run() {
        Map<String, Curve> curves = train();
        Tally tally = play(world.evaluationSlots);
        curves.put("user_reward", perUser(tally, tally::reward));
        curves.put("user_throughput", perUser(tally, tally::throughput));
        Map<String, Double> metrics = new HashMap<>(tally.means());
        metrics.put("fairness", tally.fairness());
        metrics.put(
                "updates",
                Arrays.stream(policies).mapToLong(Policy::updates).average().orElse(0));
        return new Outcome(metrics, curves);
    }

    /** The learning curves, each point a mean over a hundredth of training, with its exploration. */
    Map<String, Curve> train() {
        var curves = new LearningCurves();
        for (int point = 1; point <= CURVE_POINTS; point++) {
            int end = (int) ((long) world.trainingSlots * point / CURVE_POINTS);
            Map<String, Double> means = play(end - slot).means();
            if (means.values().stream().noneMatch(mean -> mean.isNaN())) {
                curves.add(end, means);
            }
        }
        return curves.byMetric();
    }

    private Tally play(int slots) {
        var tally = new Tally(policies.length);
        for (int left = slots; left > 0; left--) {
            step();
            tally.add(air, active);
        }
        return tally;
    }

    void step() {
        if (slot % SLOTS_PER_REPORT == 0) {
            world.run.progress().report(slot / ((double) world.trainingSlots + world.evaluationSlots));
        }
        for (int user = 0; user < policies.length; user++) {
            active[user] = activityRandom[user].nextDouble() < world.activeRates[user];
            actions[user] = Observation.SILENT;
            if (active[user]) {
                actions[user] = checked(policies[user].act(observations[user]));
            } else {
                policies[user].watch(observations[user]);
            }
        }
        slot++;
        moveAndSense();
        air.resolve(slot, actions);
        for (int user = 0; slot <= world.trainingSlots && user < policies.length; user++) {
            if (active[user]) {
                policies[user].learn(actions[user], air.rewardOf[user], observations[user]);
            }
        }
    }

    private void moveAndSense() {
        primaryUsers.advance(slot, air.busy, primaryRandom);
        if (jammer != null) {
            jammer.cover(slot, air.jammed);
            for (int channel = 0; channel < occupied.length; channel++) {
                occupied[channel] = air.busy[channel] || air.jammed[channel];
            }
        }
        if (perfectSensing) {
            observations[0].sensed.setAll(occupied);
        } else {
            for (int user = 0; user < sensingRandom.length; user++) {
                observations[user].sensed.set(occupied, slot, world.band.sensing(), sensingRandom[user]);
            }
        }
        for (Observation observation : observations) {
            observation.slot = slot;
        }
    }

    private int checked(int action) {
        if (action < 0 || action >= world.shape.actions()) {
            throw Require.refusal(
                    "the action after slot " + slot,
                    action,
                    "from 0 to " + (world.shape.actions() - 1) + ", as send(channel, level) and silent() give");
        }
        return action;
    }

    private static Curve perUser(Tally tally, IntToDoubleFunction value) {
        int[] users = tally.users();
        return Curve.of(
                Arrays.stream(users).asDoubleStream().toArray(),
                Arrays.stream(users).mapToDouble(value).toArray());
    }
}
