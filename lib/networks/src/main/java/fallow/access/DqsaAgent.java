package fallow.access;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.learn.value.Actor;
import fallow.learn.value.QFunction;
import java.util.random.RandomGenerator;

/** One user of DQSA, in its row of the network that all share. It acts by (1 − α)·softmax(βQ) + α/(K + 1). */
class DqsaAgent implements Agent<LocalView> {
    final RandomGenerator random;
    final float[] state;
    private final QFunction function;
    private final Actor actor;
    private final int row;
    private final int actions;
    private final double finalBeta;

    DqsaAgent(Dqsa dqsa, QFunction function, Actor actor, int row, AgentContext user) {
        this.function = function;
        this.actor = actor;
        this.row = row;
        actions = user.spaces().actions();
        finalBeta = dqsa.exploration().finalBeta();
        random = user.random("draws");
        state = new float[user.spaces().stateSize()];
    }

    @Override
    public void startEpisode(LocalView first) {
        actor.forget();
        see(first);
    }

    @Override
    public int act(LocalView seen) {
        return draw(0, finalBeta);
    }

    final int draw(double alpha, double beta) {
        int drawn = Actor.softmax(actor.values(), row, 1 / beta, random);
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
    }
}
