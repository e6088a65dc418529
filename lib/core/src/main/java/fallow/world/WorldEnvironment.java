package fallow.world;

import fallow.env.Environment;
import fallow.env.Schedule;
import fallow.env.Spaces;
import fallow.env.TeamEffects;
import fallow.env.Tracker;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.Require;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Plays a {@link World}'s episodes one after another. Those of the evaluation are numbered apart, so that every method
 * is measured on the same ones, however many it took to train.
 */
final class WorldEnvironment implements Environment {
    private final World given;
    private final Schedule schedule;
    private final Spaces spaces;
    private final int[] lastActions;
    private final double[] rewards;

    /** Each user's state, written once a slot, so that a noisy one reads the same to all who ask. */
    private final float[][] states;

    /** Who has nothing to choose from. All its actions count as open, since learners value a state by the best one. */
    private final boolean[] unmasked;

    private World world;
    private RunContext run;
    World.Episode episode;
    private int slot;
    private int episodeSlot;
    private int episodeNumber;
    private double episodeReward;
    private boolean finished;

    @SuppressWarnings("NullAway.Init") // reset starts the first episode
    WorldEnvironment(World world, Schedule schedule, long seed) {
        given = world;
        this.schedule = schedule;
        spaces = world.spaces().with(Spaces.Trait.WHOLE_EPISODES, schedule.episodeSlots() != Schedule.ENDLESS);
        int users = Require.between("the number of users", world.userCount(), 1, 100_000);
        lastActions = new int[users];
        rewards = new double[users];
        unmasked = new boolean[users];
        states = new float[users][spaces.stateSize()];
        reset(seed);
    }

    @Override
    public void reset(long seed) {
        run = RunContext.of(seed);
        world = given.drawn(seed);
        if (world.userCount() != users()
                || world.episodeSlots() != given.episodeSlots()
                || !world.spaces().equals(given.spaces())) {
            throw new BadInputException("drawn(seed) must keep userCount(), episodeSlots() and spaces() as they are");
        }
        slot = 0;
        episodeNumber = 0;
        nextEpisode();
    }

    @Override
    public void nextEpisode() {
        episodeNumber = slot == schedule.trainingSlots() ? 0 : episodeNumber;
        String part = slot < schedule.trainingSlots() ? "training episode" : "evaluation episode";
        episode = world.start(run.random(part, episodeNumber++));
        episodeSlot = 0;
        episodeReward = 0;
        finished = false;
        Arrays.fill(lastActions, NO_ACTION);
        Arrays.fill(rewards, 0);
        look();
    }

    @Override
    public void skipTraining() {
        slot = schedule.trainingSlots();
        nextEpisode();
    }

    @Override
    public void step(int... actions) {
        step(actions, new double[0]);
    }

    @Override
    public void step(int[] actions, double[] amounts) {
        if (finished || episodeSlot == schedule.episodeSlots()) {
            throw new BadInputException("the episode has ended; call nextEpisode() or reset(seed) first");
        }
        requireValid(actions, 0);
        for (int user = 0; user < actions.length; user++) {
            lastActions[user] = active(user) ? checked(user, actions[user], amounts) : NO_ACTION;
        }
        Arrays.fill(rewards, 0);
        episode.step(lastActions, amounts, rewards);
        slot++;
        episodeSlot++;
        for (int user = 0; user < rewards.length; user++) {
            episodeReward += requireFinite("a reward", rewards[user]);
            if (rewards[user] != 0 && lastActions[user] == NO_ACTION) {
                throw new BadInputException("user " + user + " has a reward in slot " + slot + ", where it is inactive,"
                        + " so no learner would learn from it; give it 0, or keep it active with one allowed action");
            }
        }
        finished = episode.finished();
        if (finished && schedule.episodeSlots() == Schedule.ENDLESS) {
            throw new BadInputException("an episode has finished, so "
                    + given.kind().name() + " needs episodeSlots(), the number of slots after which one is cut off");
        }
        look();
    }

    private int checked(int user, int action, double[] amounts) {
        if (!allowed(user, action)) {
            throw Require.refusal(
                    "the action of user " + user + " after slot " + slot,
                    action,
                    "one that is allowed; ask seen.allowed(action)");
        } else if (spaces.amount().isPresent()) {
            Spaces.Range range = spaces.amount().get();
            Require.between("the number of amounts", amounts.length, users(), users());
            Require.between("an action's amount", amounts[user], range.least(), range.most());
        }
        return action;
    }

    private void look() {
        for (int user = 0; user < states.length; user++) {
            episode.writeState(user, states[user]);
            float sum = 0;
            for (float entry : states[user]) {
                sum += entry;
            }
            requireFinite("an entry of a state", sum);
            unmasked[user] = finished || !anyAllowed(user);
            if (unmasked[user] && !ended() && active(user)) {
                throw new BadInputException("user " + user + " has no allowed action after slot " + slot
                        + "; allow one, or make it inactive");
            }
        }
    }

    private boolean anyAllowed(int user) {
        for (int action = 0; action < spaces.allowedActions(); action++) {
            if (episode.allowed(user, action)) {
                return true;
            }
        }
        return false;
    }

    private double requireFinite(String what, double value) {
        if (!Double.isFinite(value)) {
            throw Require.refusal(what + " in slot " + slot, value, "finite");
        }
        return value;
    }

    @Override
    public boolean ended() {
        return whole() || (episodeSlot > 0 && slot == schedule.trainingSlots());
    }

    /** Whether the episode has run its course, and was not cut short by the end of training. */
    private boolean whole() {
        return finished || episodeSlot == schedule.episodeSlots();
    }

    @Override
    public boolean finished() {
        return finished;
    }

    @Override
    public <T> Optional<T> offer(Class<T> type) {
        if (type == TeamEffects.class && episode instanceof TeamEffects) {
            return Optional.of(type.cast(new TeamEffects() {
                @Override
                public void writeEffects(int user, double[] weights, float[] into) {
                    ((TeamEffects) episode).writeEffects(user, weights, into);
                }

                @Override
                public double usualEffect() {
                    return ((TeamEffects) episode).usualEffect();
                }
            }));
        }
        return Environment.super.offer(type);
    }

    @Override
    public Tracker columns() {
        List<Tracker> all = new ArrayList<>();
        for (String column : given.kind().metrics()) {
            switch (column) {
                case "reward" -> all.add(Tracker.mean(column, unused -> sumOfRewards() / users()));
                case "episode_reward" ->
                    all.add(Tracker.mean(column, unused -> whole() ? episodeReward / users() : Double.NaN));
                case "episode_slots" -> all.add(Tracker.mean(column, unused -> whole() ? episodeSlot : Double.NaN));
                default -> {}
            }
        }
        world.columns().forEach(column -> all.add(Tracker.mean(column, unused -> episode.measure(column))));
        return Tracker.all(all);
    }

    @Override
    public int users() {
        return rewards.length;
    }

    @Override
    public Spaces spaces(int user) {
        return spaces;
    }

    @Override
    public Schedule schedule() {
        return schedule;
    }

    @Override
    public int slot() {
        return slot;
    }

    @Override
    public boolean active(int user) {
        return episode.active(user);
    }

    @Override
    public boolean allowed(int user, int action) {
        return unmasked[user] || episode.allowed(user, action);
    }

    @Override
    public int lastAction(int user) {
        return lastActions[user];
    }

    @Override
    public double reward(int user) {
        return rewards[user];
    }

    @Override
    public boolean gotThrough(int user) {
        return episode.gotThrough(user);
    }

    @Override
    public boolean metAnother(int user) {
        return episode.metAnother(user);
    }

    @Override
    public void writeState(int user, float[] into) {
        System.arraycopy(states[user], 0, into, 0, states[user].length);
    }
}
