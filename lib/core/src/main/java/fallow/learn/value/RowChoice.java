package fallow.learn.value;

import fallow.env.LocalView;
import fallow.input.Require;
import fallow.nn.Matrix;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What an {@link Exploration} is offered: one user's row of an {@link Actor}. */
final class RowChoice implements Exploration.Choice {
    private final QAgent.Shared shared;
    private final int row;
    private final RandomGenerator random;
    private @Nullable LocalView seen;

    RowChoice(QAgent.Shared shared, int row, RandomGenerator random) {
        this.shared = shared;
        this.row = row;
        this.random = random;
    }

    void offerTo(LocalView view) {
        seen = view;
    }

    @Override
    public int best() {
        return Actor.best(allRows(), row);
    }

    @Override
    public int anyAction() {
        return Actor.anyAction(shared.task().actions(), seen(), random);
    }

    @Override
    public int softmax(double temperature) {
        Require.between("the temperature", temperature, 0, Double.MAX_VALUE);
        return temperature == 0 ? best() : Actor.softmax(allRows(), row, temperature, random);
    }

    @Override
    public float[] values() {
        return allRows().row(row);
    }

    @Override
    public double left() {
        return shared.trainer().explorationLeft();
    }

    @Override
    public RandomGenerator random() {
        return random;
    }

    @Override
    public LocalView seen() {
        return Objects.requireNonNull(seen);
    }

    private Matrix allRows() {
        return shared.actor().values(row, seen());
    }
}
