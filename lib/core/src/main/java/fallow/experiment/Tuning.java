package fallow.experiment;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Successive halving: all trials get a short run, and the best of each round go on to longer runs on more seeds. A
 * short run is a whole run of its own and not the start of a long one, since exploration and the learning rate follow
 * a run's length. Trials run on negative seeds, which no experiment can report.
 */
final class Tuning<S extends Scenario> {
    /**
     * @param divisor by which its runs are shorter than the reported ones
     * @param keepsOneIn one trial in so many, of all at the start, goes on
     */
    record Round(int divisor, int seeds, int keepsOneIn) {
        boolean isLast() {
            return equals(ROUNDS.get(ROUNDS.size() - 1));
        }

        int kept(int trials) {
            return isLast() ? 1 : Math.max(FEWEST_FINALISTS, trials / keepsOneIn);
        }
    }

    private static final int FEWEST_FINALISTS = 2;

    /** For 32 trials they cost 4 + 8 + 12 whole runs, where all in full on the last round's seeds would cost 99. */
    private static final List<Round> ROUNDS = List.of(new Round(8, 1, 2), new Round(2, 1, 10), new Round(1, 3, 0));

    private final List<Cell<S>> reported;
    private final Function<List<Cell<S>>, Plan<S>> finalPlan;
    private final Plan<S> untuned;

    /** Cells that differ in their labels alone share one. */
    private final Map<Job<S>, Contest<S>> contests = new LinkedHashMap<>();

    private Tuning(Plan<S> untuned, List<Cell<S>> reported, Function<List<Cell<S>>, Plan<S>> finalPlan) {
        this.untuned = untuned;
        this.reported = reported;
        this.finalPlan = finalPlan;
    }

    /** The first round, which leads through the others to what {@code finalPlan} makes of the tuned cells. */
    static <S extends Scenario> Plan<S> plan(
            List<Cell<S>> cells, SearchSpace space, Function<List<Cell<S>>, Plan<S>> finalPlan) {
        // Making the plan of the untuned methods checks them all before the first trial.
        var tuning = new Tuning<>(finalPlan.apply(cells), cells, finalPlan);
        Map<Method<S>, List<Map<String, Object>>> trials = new HashMap<>();
        for (Cell<S> cell : cells) {
            Progress.stopIfInterrupted();
            List<Map<String, Object>> drawn = trials.computeIfAbsent(cell.method(), space::trialsOf);
            if (!drawn.isEmpty()) {
                tuning.contests.computeIfAbsent(cell.job(0), unseen -> new Contest<>(cell, drawn));
            }
        }
        return tuning.round(0);
    }

    private Plan<S> round(int index) {
        if (index == ROUNDS.size()) {
            noteFailures();
            return finalPlan.apply(reported.stream().map(this::tuned).toList());
        }
        Round round = ROUNDS.get(index);
        List<Cell<S>> cells = contests.values().stream()
                .flatMap(contest -> contest.entrants(round).stream())
                .toList();
        if (cells.isEmpty()) {
            return round(index + 1);
        }
        return untuned.ofTrials(cells, "tuning, round " + (index + 1) + " of " + ROUNDS.size(), runs -> {
            Iterator<Run> inOrder = runs.iterator();
            contests.values().forEach(contest -> contest.judge(round, inOrder));
            return round(index + 1);
        });
    }

    private Cell<S> tuned(Cell<S> cell) {
        Contest<S> contest = contests.get(cell.job(0));
        return contest == null ? cell : contest.winner(cell);
    }

    private void noteFailures() {
        Map<String, List<String>> byMethod = new LinkedHashMap<>();
        contests.forEach((job, contest) -> byMethod.computeIfAbsent(job.method().name(), unseen -> new ArrayList<>())
                .addAll(contest.failures()));
        byMethod.values().removeIf(List::isEmpty);
        byMethod.forEach((method, failures) -> Host.current()
                .note(failures.size() + " of the trials of " + method + " could not run and were dropped, such as "
                        + failures.get(0)));
    }
}
