package fallow.world;

import fallow.env.Environment;
import fallow.env.Schedule;
import fallow.env.SlottedScenario;
import fallow.experiment.Budget;
import fallow.experiment.Kind;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.Require;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * A system of your own. Write it as a record, whose components are the settings that sweeps reach, with its
 * {@link #spaces} and the {@link #start} of an {@link Episode}. Every learner then runs on it, and runs and trained
 * agents are stored as for any other system.
 */
public interface World extends SlottedScenario {
    /** The state of the system as it runs. Only {@link #step(int[], double[])} and {@link #writeState} are needed. */
    interface Episode {
        /** Plays one slot, given each user's action, and writes what each earned. The rewards start at 0. */
        void step(int[] actions, double[] rewards);

        /** The same where {@link Spaces#amount} gives each action a real number. Override it in that case. */
        default void step(int[] actions, double[] amounts, double[] rewards) {
            step(actions, rewards);
        }

        /** Writes what a user sees, as any real numbers. It is asked for once in each slot. */
        void writeState(int user, float[] into);

        /** Whether the last slot reached a goal or a failure, which ends the episode. Nothing is earned after it. */
        default boolean finished() {
            return false;
        }

        /** Whether the user acts in the coming slot. If not, its action is {@link Environment#NO_ACTION}, and it earns 0. */
        default boolean active(int user) {
            return true;
        }

        /** Whether the user may take this action in the coming slot. */
        default boolean allowed(int user, int action) {
            return true;
        }

        default boolean gotThrough(int user) {
            return false;
        }

        default boolean metAnother(int user) {
            return false;
        }

        /** One of the {@link World#columns} for the last slot, or NaN to leave that slot out. */
        default double measure(String column) {
            return Double.NaN;
        }
    }

    /** A fresh episode, which draws all its randomness from this stream. Every method meets the same streams. */
    Episode start(RandomGenerator random);

    @Override
    default int userCount() {
        return 1;
    }

    /** After how many slots an episode is cut off. By default there is one for training and one for the evaluation. */
    default int episodeSlots() {
        return Schedule.ENDLESS;
    }

    /** Further result columns, each the mean over the slots of what {@link Episode#measure} gives. */
    default List<String> columns() {
        return List.of();
    }

    /** Override it if each seed draws something once, such as where sensors stand. Runs start from what it gives. One that has been drawn gives itself. */
    @Override
    default World drawn(long seed) {
        return this;
    }

    /** The best that any method can reach in the first column, if you know it. It is asked of the {@link #drawn} record. */
    default double optimum() {
        return Double.NaN;
    }

    @Override
    default Outcome reference(RunContext run) {
        double optimum = drawn(run.seed()).optimum();
        return new Outcome(Double.isNaN(optimum) ? Map.of() : Map.of("optimum", optimum));
    }

    @Override
    default Schedule schedule(Budget budget) {
        Schedule usual = Schedule.of(budget, 200_000, 50_000);
        int slots = Require.between("episodeSlots", episodeSlots(), 1, Schedule.ENDLESS);
        return slots == Schedule.ENDLESS
                ? usual
                : usual.inEpisodes(Require.between("episodeSlots", slots, 1, 100_000_000));
    }

    @Override
    default Environment environment(long seed, Budget budget) {
        return new WorldEnvironment(this, schedule(budget), seed);
    }

    @Override
    default Kind<?> kind() {
        return new WorldKind(getClass(), episodeSlots() != Schedule.ENDLESS);
    }

    /** The episode that a world's environment is playing, for a tracker, or a baseline that knows more. */
    static Episode episodeOf(Environment environment) {
        if (environment instanceof WorldEnvironment running) {
            return running.episode;
        }
        throw new BadInputException("this environment is not that of a World");
    }
}
