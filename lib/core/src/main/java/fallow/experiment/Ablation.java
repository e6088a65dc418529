package fallow.experiment;

import fallow.input.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A method and some named changes to it, each of which is made alone. */
record Ablation<S extends Scenario, M extends Method<? super S>>(
        M whole, Map<String, Function<M, Method<? super S>>> changes) {
    Ablation {
        if (changes.isEmpty()) {
            throw new BadInputException("an ablation needs at least one change to " + whole.name());
        }
        changes.forEach((name, change) -> {
            if (change.apply(whole).equals(whole)) {
                throw new BadInputException("\"" + name + "\" leaves " + whole.name() + " as it is");
            }
        });
    }

    /** Each cell of the whole method, followed by its changes. */
    @SuppressWarnings("unchecked") // setting and tuning keep a method's class
    List<Cell<S>> cells(List<Cell<S>> ofWhole) {
        List<Cell<S>> cells = new ArrayList<>();
        for (Cell<S> cell : ofWhole) {
            List<Method<? super S>> methods = new ArrayList<>(List.of(cell.method()));
            Axis.ordered(changes)
                    .forEach((name, change) ->
                            methods.add(change.apply((M) cell.method()).named(name)));
            Grid.requireDistinctNames(methods);
            cells.add(cell);
            Grid.<S>narrowed(methods).stream().skip(1).forEach(changed -> cells.add(cell.with(changed, cell.tuned())));
        }
        return cells;
    }
}
