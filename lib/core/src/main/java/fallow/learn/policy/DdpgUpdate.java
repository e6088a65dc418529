package fallow.learn.policy;

import fallow.learn.value.QFunction;
import fallow.nn.Matrix;
import fallow.nn.Optimizer;
import fallow.nn.Pass;
import fallow.nn.Softmax;

/**
 * Deep deterministic policy gradient (Lillicrap et al. 2016). For an action a with its level x, and with * for the
 * frozen target, it lowers the means over a batch of
 *
 * <pre>
 * critic:  ½·(Q(s, x, a) − r − γ·max Q*(s′, μ*(s′), ·))²
 * actor:   −T·log Σ exp(Q(s, μ(s), ·) / T) + ½·WALL·(how far μ(s) is out of range)²
 * </pre>
 *
 * The first is {@link fallow.learn.value.QLearner}'s. Departures:
 *
 * <ul>
 *   <li>A listed action goes with the amount. The actor climbs a soft maximum over those, so that it still learns
 *       where silence, whose value no amount changes, looks best.
 *   <li>A penalty keeps the actor in range, where tanh would leave it without a gradient at either end.
 *   <li>The target is copied now and then, and not averaged. The noise is white, and there is no batch normalisation.
 *   <li>Rewards are centred on the user's recent mean and divided by their spread.
 * </ul>
 */
final class DdpgUpdate implements QFunction.Batch {
    /** T, in units of the rewards' spread. */
    static final float TEMPERATURE = 0.1f;

    static final float WALL = 10;

    /** The actor learns more slowly than the critic that it follows. */
    private static final float ACTOR_RATE_SHARE = 0.3f;

    private final boolean actorChooses;
    private final int levelColumn;
    private final Pass actor;
    private final Pass critic;

    /** The critic once more, with a gradient of its own, through which the actor's flows. */
    private final Pass guide;

    private final Optimizer.Descent actorDescent;
    private final Optimizer.Descent criticDescent;
    private final Matrix inputGradient;

    DdpgUpdate(Networks networks, int rows, boolean actorChooses) {
        this.actorChooses = actorChooses;
        levelColumn = networks.actor().inputs();
        actor = networks.actor().pass(1, rows);
        critic = networks.critic().pass(1, rows);
        guide = networks.critic().sharingWeights().pass(1, rows);
        actorDescent = Optimizer.ADAM.on(networks.actor());
        criticDescent = Optimizer.ADAM.on(networks.critic());
        inputGradient = new Matrix(rows, levelColumn + 1);
    }

    static float inRange(float level) {
        return Math.max(-1, Math.min(1, level));
    }

    @Override
    public Matrix observations() {
        return critic.input();
    }

    @Override
    public Matrix values(boolean carry) {
        if (actorChooses) {
            Matrix levels = levels();
            for (int row = 0; row < levels.rows(); row++) {
                observations().set(row, levelColumn, inRange(levels.get(row, 0)));
            }
        }
        return critic.forward();
    }

    @Override
    public Matrix gradient() {
        return critic.outputGradient();
    }

    @Override
    public void descend(float rate) {
        critic.backward();
        criticDescent.step(rate);
        setActorGradient();
        actorDescent.step(ACTOR_RATE_SHARE * rate);
    }

    /** For the states of the {@link #observations}. */
    void setActorGradient() {
        Matrix levels = levels();
        int rows = levels.rows();
        copyStates(guide.input());
        for (int row = 0; row < rows; row++) {
            guide.input().set(row, levelColumn, levels.get(row, 0));
        }
        Softmax.forward(guide.outputGradient(), guide.forward(), TEMPERATURE);
        inputGradient.useRows(rows);
        guide.backward(inputGradient);
        for (int row = 0; row < rows; row++) {
            float excess = levels.get(row, 0) - inRange(levels.get(row, 0));
            actor.outputGradient().set(row, 0, (WALL * excess - inputGradient.get(row, levelColumn)) / rows);
        }
        actor.backward();
    }

    /** μ(s), which may be out of range. */
    private Matrix levels() {
        copyStates(actor.input());
        return actor.forward();
    }

    private void copyStates(Matrix states) {
        states.useRows(observations().rows());
        for (int row = 0; row < states.rows(); row++) {
            for (int column = 0; column < levelColumn; column++) {
                states.set(row, column, observations().get(row, column));
            }
        }
    }
}
