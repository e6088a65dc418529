package fallow.experiment;

import fallow.input.BadInputException;
import fallow.input.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The trials of one method at one point of a sweep, of which fewer are left after each round of {@link Tuning}. */
final class Contest<S extends Scenario> {
    /** @param rewards the leading metric of each run so far, by its budget and seed */
    private record Entrant<S extends Scenario>(Method<S> method, String settings, Map<List<Object>, Double> rewards) {}

    private final Cell<S> cell;
    private final Entrant<S> untuned;
    private final List<String> failures = new ArrayList<>();
    private final int trials;
    private List<Entrant<S>> left = new ArrayList<>();

    Contest(Cell<S> cell, List<Map<String, Object>> drawn) {
        this.cell = cell;
        trials = drawn.size();
        untuned = new Entrant<>(cell.method(), "{}", new HashMap<>());
        for (Map<String, Object> settings : drawn) {
            try {
                Method<S> method = cell.method();
                for (var setting : settings.entrySet()) {
                    method = Settings.with(method, setting.getKey(), setting.getValue());
                }
                method.check(cell.scenario(), cell.budget());
                method.footprint(cell.scenario(), cell.budget()).requireFitsOneRun(method.name());
                left.add(new Entrant<>(method, SearchSpace.json(settings), new HashMap<>()));
            } catch (BadInputException refused) {
                failures.add(SearchSpace.json(settings) + ": " + refused.getMessage());
            }
        }
    }

    /** The runs that a round needs and earlier ones have not done. */
    List<Cell<S>> runsOf(Tuning.Round round) {
        Budget budget = cell.budget().dividedBy(round.divisor());
        return entrants(round).stream()
                .map(entrant -> new Cell<>(
                        cell.labels(),
                        cell.scenario(),
                        budget,
                        entrant.method,
                        entrant.settings,
                        seeds(round)
                                .filter(seed -> !entrant.rewards.containsKey(List.of(round.divisor(), seed)))
                                .toList()))
                .toList();
    }

    /** Takes the outcomes of {@link #runsOf} from the front of {@code runs}, and keeps the best entrants. */
    void judge(Tuning.Round round, Iterator<Run> runs) {
        List<Entrant<S>> entrants = entrants(round);
        List<Cell<S>> cells = runsOf(round);
        List<Entrant<S>> failed = new ArrayList<>();
        for (int index = 0; index < entrants.size(); index++) {
            Entrant<S> entrant = entrants.get(index);
            for (long seed : cells.get(index).seeds()) {
                Run run = runs.next();
                double reward = run.value(Columns.leading(cell.scenario().kind().metrics(), run.outcome()));
                entrant.rewards.put(List.of(round.divisor(), seed), reward);
                if (Double.isNaN(reward) && !failed.contains(entrant)) {
                    failed.add(entrant);
                    failures.add(entrant.settings + ": "
                            + run.outcome().remarks().getOrDefault(Remarks.FAILED, "it measured no leading metric"));
                }
            }
        }
        if (!entrants.isEmpty()) {
            // The sort is stable, and the untuned method comes first: a trial has to beat it.
            left = entrants.stream()
                    .filter(entrant -> !failed.contains(entrant))
                    .sorted(Comparator.comparingDouble(entrant -> -seeds(round)
                            .mapToDouble(seed -> entrant.rewards.getOrDefault(List.of(round.divisor(), seed), 0.0))
                            .sum()))
                    .limit(round.kept(trials))
                    .toList();
        }
    }

    /** After the last round. */
    Cell<S> winner(Cell<S> reported) {
        Entrant<S> best = left.isEmpty() ? untuned : left.get(0);
        return reported.with(best.method, best.settings);
    }

    List<String> failures() {
        return failures;
    }

    /** None where the round would drop nobody. */
    private List<Entrant<S>> entrants(Tuning.Round round) {
        if (round.isLast()) {
            return Stream.concat(Stream.of(untuned), left.stream()).toList();
        }
        return left.size() > round.kept(trials) ? left : List.of();
    }

    private static Stream<Long> seeds(Tuning.Round round) {
        return LongStream.rangeClosed(1, round.seeds()).mapToObj(number -> -number);
    }
}
