package fallow.python;

import fallow.env.Schedule;
import fallow.experiment.Budget;
import fallow.experiment.Footprint;
import fallow.experiment.Job;
import fallow.input.BadInputException;
import fallow.input.Default;
import fallow.input.Require;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Copies of a {@link Game} that step together. One of them is a Gymnasium or PettingZoo environment. */
public final class Copies {
    private static final int MAX_COPIES = 100_000;
    private static final int USUAL_EPISODE_STEPS = 1000;

    /**
     * @param uncut whether to truncate no episode, since Gymnasium's {@code TimeLimit} does
     * @param slots for how many the other users learn
     */
    record Options(
            @Default("1") int copies,
            Optional<Integer> maxEpisodeSteps,
            @Default("false") boolean uncut,
            Optional<Integer> slots) {
        Options {
            Require.between("the number of copies", copies, 1, MAX_COPIES);
            maxEpisodeSteps.ifPresent(steps -> Require.between("max_episode_steps", steps, 1, Budget.MAX_SLOTS));
        }
    }

    public final Exchange exchange;

    /** Where episodes are truncated, or {@link Schedule#ENDLESS}. */
    public final int stepLimit;

    private final Game game;
    private final Budget budget;
    private final List<Copy> copies = new ArrayList<>();

    public Copies(Game game, String json) {
        this.game = game;
        Options options = Game.options(json, Options.class);
        // A run without an evaluation never comes to the part of a recording that is held out.
        budget = new Budget(options.slots, Optional.of(0), false);
        boolean endless = game.scenario.schedule(budget).episodeSlots() == Schedule.ENDLESS;
        stepLimit = options.maxEpisodeSteps.orElse(endless && !options.uncut ? USUAL_EPISODE_STEPS : Schedule.ENDLESS);
        exchange = new Exchange(game.scenario.spaces(), options.copies * game.guests());
        Footprint one =
                new Job<>(game.scenario, game.with(new Guests(exchange, 0, unused -> false)), 1, budget).check();
        new Footprint(one.bytes() * options.copies, "the number of copies")
                .requireFitsOneRun(options.copies + " copies");
    }

    /** Starts one copy at slot 0 of a seed, with fresh agents for the other users. At first they start in order. */
    public void start(int index, long seed) {
        try {
            var journal = new Journal(seed, Journal.MAX_ACTIONS / (exchange.rows / game.guests()));
            var copy = new Copy(game, journal, budget, stepLimit, exchange, index * game.guests());
            if (index < copies.size()) {
                copies.set(index, copy).close();
            } else {
                copies.add(copy);
            }
        } catch (OutOfMemoryError full) {
            close();
            throw BadInputException.outOfMemory(full);
        }
    }

    /** How many copies, from the first, have been started. */
    public int started() {
        return copies.size();
    }

    public void nextEpisode(int index) {
        copies.get(index).nextEpisode();
    }

    /** With {@link #actions} and {@link #amounts}, this is all that {@link #replay} needs to rebuild a copy. */
    public long seed(int index) {
        return copies.get(index).journal.seed;
    }

    public int[] actions(int index) {
        return copies.get(index).journal.actions();
    }

    public double[] amounts(int index) {
        return copies.get(index).journal.amounts();
    }

    public void replay(int index, long seed, int[] actions, double[] amounts) {
        start(index, seed);
        copies.get(index).replay(actions, amounts);
    }

    /** Plays one slot. With {@code autoreset}, a copy whose episode is over starts its next one instead. */
    public void step(boolean autoreset) {
        if (copies.size() * game.guests() < exchange.rows) {
            throw new BadInputException("call reset() before step()");
        }
        exchange.requireValidActions(game.guests());
        for (Copy copy : copies) {
            if (autoreset && copy.over()) {
                copy.nextEpisode();
            } else {
                copy.step();
            }
        }
    }

    public void close() {
        copies.forEach(Copy::close);
        copies.clear();
    }
}
