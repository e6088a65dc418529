package fallow.learn.policy;

import fallow.learn.value.RewardStatistics;
import fallow.nn.Matrix;
import fallow.nn.Optimizer;
import fallow.nn.Pass;
import fallow.nn.Softmax;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * Proximal policy optimisation (Schulman et al. 2017). With ρ = π(a | s) / the probability with which a was drawn, it
 * lowers the means over a batch of
 *
 * <pre>
 * actor:   −min(ρ·A, clip(ρ, 1 ± clip)·A) − entropy·H(π(· | s))
 * critic:  ½·(V(s) − goal)²
 * </pre>
 *
 * In a single step on a whole rollout ρ is 1, and the actor's gradient is that of A2C (Mnih et al. 2016). Departures:
 *
 * <ul>
 *   <li>Rewards are centred on the user's recent mean and divided by their spread. Advantages are left as they are.
 *   <li>The entropy's weight starts high and falls with the cube of the training left. With a small one, a user that
 *       meets mostly penalties falls silent before it has found the channels that pay.
 *   <li>A slot with nothing to send is no step: see {@link Rollout}.
 *   <li>Where an episode is cut off, its last state is valued like any other. Where it finishes, that is worth 0.
 *   <li>Actor and critic share no layer. Each has its own Adam, and its gradient is clipped apart.
 * </ul>
 */
final class PpoUpdate {
    private static final double MOST_GRADIENT_NORM = 0.5;

    private final ActorCritic settings;
    private final Networks networks;
    private final Rollout rollout;
    private final Minibatch batch;
    private final Pass actor;
    private final Pass critic;
    private final Optimizer.Descent actorDescent;
    private final Optimizer.Descent criticDescent;
    private final Matrix probabilities;
    private final float[] entropyWeights;
    private final float[] valueOfState;
    private long updates;

    PpoUpdate(ActorCritic settings, Networks networks, Rollout rollout, int actions) {
        this.settings = settings;
        this.networks = networks;
        this.rollout = rollout;
        int rows = settings.batch(rollout.state.length);
        batch = new Minibatch(rollout, rows);
        actor = networks.actor().pass(1, rows);
        critic = networks.critic().pass(1, rows);
        actorDescent = Optimizer.ADAM.on(networks.actor());
        criticDescent = Optimizer.ADAM.on(networks.critic());
        probabilities = new Matrix(rows, actions);
        entropyWeights = new float[rows];
        valueOfState = new float[rollout.states.capacity()];
    }

    /** Learns from a rollout of so many slots, counted once for each user. */
    void learn(
            int slots,
            RewardStatistics rewards,
            Rollout.Discount discount,
            float rate,
            double entropy,
            RandomGenerator random) {
        valueAllStates();
        rollout.estimate(valueOfState, rewards.centre(), rewards.spread(discount.gamma()), discount);
        int batches = Math.min(rollout.size(), (slots - 1) / settings.batch(slots) + 1);
        for (int epoch = 0; epoch < settings.epochs(); epoch++) {
            batch.shuffle(random);
            for (int part = 0; part < batches; part++) {
                batch.take(part, batches);
                setActorGradient(batch, entropy);
                setCriticGradient(batch);
                networks.actor().clipGradient(MOST_GRADIENT_NORM);
                networks.critic().clipGradient(MOST_GRADIENT_NORM);
                actorDescent.step(rate);
                criticDescent.step(rate);
                updates++;
            }
        }
    }

    void setActorGradient(Minibatch decisions, double entropy) {
        decisions.write(actor.input());
        Matrix logits = actor.forward();
        decisions.close(logits);
        Softmax.forward(probabilities, logits, 1);
        Matrix gradient = actor.outputGradient();
        gradient.clear();
        Arrays.fill(entropyWeights, 0);
        float share = 1f / decisions.size();
        for (int i = 0; i < decisions.size(); i++) {
            int decision = decisions.decision(i);
            int row = decisions.rowOf(decision);
            int action = rollout.action[decision];
            float advantage = rollout.advantage[decision];
            float ratio = probabilities.get(row, action) / rollout.probability[decision];
            boolean clipped = Math.copySign(1, advantage) * (ratio - 1) > settings.clip();
            gradient.set(row, action, gradient.get(row, action) - (clipped ? 0 : share * ratio * advantage));
            entropyWeights[row] += share * (float) entropy;
        }
        Softmax.backward(gradient, logits, probabilities, entropyWeights);
        actor.backward();
    }

    void setCriticGradient(Minibatch decisions) {
        decisions.write(critic.input());
        Matrix values = critic.forward();
        Matrix gradient = critic.outputGradient();
        gradient.clear();
        float share = 1f / decisions.size();
        for (int i = 0; i < decisions.size(); i++) {
            int decision = decisions.decision(i);
            int row = decisions.rowOf(decision);
            gradient.set(row, 0, gradient.get(row, 0) + share * (values.get(row, 0) - rollout.goal[decision]));
        }
        critic.backward();
    }

    long updates() {
        return updates;
    }

    private void valueAllStates() {
        for (int first = 0; first < rollout.states.count(); first += entropyWeights.length) {
            int rows = Math.min(entropyWeights.length, rollout.states.count() - first);
            critic.input().useRows(rows);
            for (int row = 0; row < rows; row++) {
                rollout.states.write(first + row, critic.input(), row);
            }
            Matrix values = critic.forward();
            for (int row = 0; row < rows; row++) {
                valueOfState[first + row] = values.get(row, 0);
            }
        }
    }
}
