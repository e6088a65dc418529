package fallow.experiment;

import fallow.input.BadInputException;
import fallow.input.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The trials of one method at one point of a sweep, of which fewer are left after each round of {@link Tuning}. */
final class Contest<S extends Scenario> {
    private final Cell<S> untuned;
    private final List<String> failures = new ArrayList<>();
    private final int trials;
    private List<Cell<S>> left = new ArrayList<>();

    @SuppressWarnings("unchecked") // a scenario is tuned on another of its own type
    Contest(Cell<S> cell, List<Map<String, Object>> drawn) {
        S scenario = (S) cell.scenario().forTuning();
        untuned = new Cell<>(cell.labels(), scenario, cell.budget(), cell.method(), "{}", List.of());
        trials = drawn.size();
        for (Map<String, Object> settings : drawn) {
            try {
                Method<S> method = cell.method();
                for (var setting : settings.entrySet()) {
                    method = Settings.with(method, setting.getKey(), setting.getValue());
                }
                method.check(scenario, cell.budget());
                method.footprint(scenario, cell.budget()).requireFitsOneRun(method.name());
                left.add(untuned.with(method, SearchSpace.json(settings)));
            } catch (BadInputException refused) {
                failures.add(SearchSpace.json(settings) + ": " + refused.getMessage());
            }
        }
    }

    /** None where the round would drop nobody. The untuned method joins the last round. */
    List<Cell<S>> entrants(Tuning.Round round) {
        if (!round.isLast() && left.size() <= round.kept(trials)) {
            return List.of();
        }
        Budget budget = untuned.budget().dividedBy(round.divisor());
        List<Long> seeds = LongStream.rangeClosed(1, round.seeds())
                .mapToObj(number -> -number)
                .toList();
        return Stream.concat(round.isLast() ? Stream.of(untuned) : Stream.empty(), left.stream())
                .map(cell -> new Cell<>(cell.labels(), cell.scenario(), budget, cell.method(), cell.tuned(), seeds))
                .toList();
    }

    /** Takes the outcomes of its {@link #entrants} from the front of {@code runs}, and keeps the best of them. */
    void judge(Tuning.Round round, Iterator<Run> runs) {
        List<Cell<S>> entrants = entrants(round);
        var totals = new IdentityHashMap<Cell<S>, Double>();
        for (Cell<S> entrant : entrants) {
            List<Run> own = Stream.generate(runs::next).limit(round.seeds()).toList();
            own.stream()
                    .filter(run -> Double.isNaN(reward(run)))
                    .findFirst()
                    .ifPresentOrElse(
                            failed -> failures.add(entrant.tuned() + ": "
                                    + failed.outcome().remarks().getOrDefault(Remarks.FAILED, "it measured nothing")),
                            () -> totals.put(
                                    entrant,
                                    own.stream().mapToDouble(this::reward).sum()));
        }
        if (!entrants.isEmpty()) {
            // The sort is stable, and the untuned method comes first: a trial has to beat it.
            left = entrants.stream()
                    .filter(totals::containsKey)
                    .sorted(Comparator.comparingDouble(entrant -> -Objects.requireNonNull(totals.get(entrant))))
                    .limit(round.kept(trials))
                    .toList();
        }
    }

    /** After the last round. */
    Cell<S> winner(Cell<S> reported) {
        Cell<S> best = left.isEmpty() ? untuned : left.get(0);
        return reported.with(best.method(), best.tuned());
    }

    List<String> failures() {
        return failures;
    }

    private double reward(Run run) {
        return run.value(Columns.leading(untuned.scenario().kind().metrics(), run.outcome()));
    }
}
