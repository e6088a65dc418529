package fallow.access;

import fallow.env.Agent;
import fallow.env.LocalView;
import fallow.env.Spaces;
import fallow.learn.value.Actor;
import fallow.learn.value.QFunction;
import fallow.nn.Matrix;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Users who each run the same network on their own past, computed together. They act by (1 − α)·softmax(βQ) + α/(K + 1). */
final class SharedNetwork {
    private final int users;
    private final int actions;
    private QFunction function;
    private Actor actor;
    private @Nullable Matrix values;
    private double alpha;
    private double beta;

    SharedNetwork(QFunction function, int users, int actions, double beta) {
        this.users = users;
        this.actions = actions;
        this.beta = beta;
        run(function);
    }

    /** From the next episode on, all run this function. */
    void run(QFunction next) {
        function = next;
        actor = new Actor(next, users);
    }

    void actBy(double newAlpha, double newBeta) {
        alpha = newAlpha;
        beta = newBeta;
    }

    /** One user, in its row of the computation. */
    class Member implements Agent<LocalView> {
        final int row;
        final RandomGenerator random;
        final float[] state;

        Member(int row, Spaces spaces, RandomGenerator random) {
            this.row = row;
            this.random = random;
            state = new float[spaces.stateSize()];
        }

        @Override
        public void startEpisode(LocalView first) {
            actor.forget();
            see(first);
        }

        /** By now all users have seen the last slot, so the first to act computes the values of all. */
        @Override
        public int act(LocalView seen) {
            values = values == null ? actor.values() : values;
            int drawn = Actor.softmax(values, row, 1 / beta, random);
            return alpha > 0 && random.nextDouble() < alpha ? random.nextInt(actions) : drawn;
        }

        @Override
        public void outcome(int action, double reward, LocalView next) {
            see(next);
        }

        @Override
        public float[] parameters() {
            return function.parameters();
        }

        @Override
        public void setParameters(float[] parameters) {
            function.setParameters(parameters);
        }

        private void see(LocalView view) {
            view.writeState(state);
            actor.show(row, state);
            values = null;
        }
    }
}
