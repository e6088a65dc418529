package fallow.sharing;

import fallow.experiment.Budget;
import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.rl.Actor;
import fallow.rl.Bits;
import fallow.rl.QFunction;
import java.nio.file.Path;
import java.util.List;

/** What a {@link Learner} learnt. It is a method too, which runs on any band of its shape and learns no more. */
public final class TrainedAgents implements SharingMethod {
    final Learner learner;
    final Shape shape;
    final List<QFunction> functions;

    TrainedAgents(Learner learner, Shape shape, List<QFunction> functions) {
        this.learner = learner;
        this.shape = shape;
        this.functions = List.copyOf(functions);
    }

    public static TrainedAgents load(Path file) {
        return AgentFile.read(file);
    }

    public void save(Path file) {
        AgentFile.write(this, file);
    }

    /** A copy of one user's Q-function. */
    public synchronized QFunction function(int user) {
        return functions
                .get(Require.between("user", user, 0, functions.size() - 1))
                .copy();
    }

    @Override
    public String name() {
        return "trained " + learner.name();
    }

    @Override
    public void check(Band band, Budget budget) {
        if (!Shape.of(band).equals(shape)) {
            throw new BadInputException(name() + " is made for " + shape + ", but this band has " + Shape.of(band));
        }
    }

    @Override
    public Policy policy(Seat seat) {
        var actor = new Actor(function(seat.user()));
        long[] inputs = Bits.none(learner.objective().features(shape));
        return new Policy() {
            @Override
            public int act(Observation seen) {
                learner.objective().encode(seen, shape, inputs);
                return actor.best(inputs);
            }

            @Override
            public void watch(Observation seen) {
                if (learner.model().steps() > 1) {
                    act(seen);
                }
            }
        };
    }

    @Override
    public String toString() {
        return name() + " for " + shape;
    }
}
