package fallow.learn.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fallow.env.LocalView;
import fallow.learn.Learners;
import fallow.learn.value.QLearner;
import fallow.learn.value.Replay;
import fallow.nn.Network;
import fallow.nn.Pass;
import fallow.sharing.Band;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each gradient against central differences of its loss, which is written here as in the papers, one row at a time. */
class LossesTest {
    private static final int FEATURES = 3;
    private static final int ACTIONS = 5;
    private static final int DECISIONS = 24;
    private static final double ENTROPY = 0.3;
    private static final float NUDGE = 2e-3f;

    private final SplittableRandom random = new SplittableRandom(3);
    private final ActorCritic ppo = Learners.ppo().set("hidden", 6);
    private final Networks networks = shaken(ppo.networks(FEATURES, ACTIONS, random));
    private final List<float[]> inputs = new ArrayList<>();
    private final Rollout rollout = new Rollout(DECISIONS, 1, new States(DECISIONS + 2, DECISIONS, FEATURES, ACTIONS));
    private final LocalView unmasked = Band.markov(2).environment(1).view(0, new SplittableRandom(1));

    @Test
    void ppoActor() {
        double[] ratios = {0.5, 0.9, 1, 1.1, 1.6};
        Minibatch batch = decisions(i -> ratios[i % ratios.length]);
        new PpoUpdate(ppo, networks, rollout, ACTIONS).setActorGradient(batch, ENTROPY);
        assertGradient(
                networks.actor(),
                () -> mean(i -> {
                    double ratio = policy(i)[rollout.action[i]] / rollout.probability[i];
                    double advantage = rollout.advantage[i];
                    double clipped = Math.max(0.8, Math.min(1.2, ratio));
                    return -Math.min(ratio * advantage, clipped * advantage) - ENTROPY * entropy(policy(i));
                }));
    }

    @Test
    void a2cActor() {
        Minibatch batch = decisions(i -> 1);
        new PpoUpdate(ppo, networks, rollout, ACTIONS).setActorGradient(batch, ENTROPY);
        assertGradient(
                networks.actor(),
                () -> mean(i ->
                        -rollout.advantage[i] * Math.log(policy(i)[rollout.action[i]]) - ENTROPY * entropy(policy(i))));
    }

    @Test
    void ppoCritic() {
        Minibatch batch = decisions(i -> 1);
        new PpoUpdate(ppo, networks, rollout, ACTIONS).setCriticGradient(batch);
        assertGradient(
                networks.critic(),
                () -> mean(i -> Math.pow(outputs(networks.critic(), inputs.get(i))[0] - rollout.goal[i], 2) / 2));
    }

    @Test
    void ddpgActor() {
        Networks both = shaken(Learners.ddpg().set("hidden", 6).networks(FEATURES, ACTIONS, random));
        DdpgUpdate update = new DdpgFunction(both, false).batch(1, DECISIONS);
        for (int i = 0; i < DECISIONS; i++) {
            inputs.add(new float[] {random.nextFloat(-3, 3), random.nextFloat(-3, 3), random.nextFloat(-3, 3)});
            update.observations().setRow(i, withLevel(inputs.get(i), 0), 0);
        }
        // The last bias moves half of the levels out of range.
        float[] weights = both.actor().parameters();
        weights[weights.length - 1] += (float) (1 - mean(i -> outputs(both.actor(), inputs.get(i))[0]));
        both.actor().setParameters(weights);
        update.setActorGradient();
        assertGradient(
                both.actor(),
                () -> mean(i -> {
                    double level = outputs(both.actor(), inputs.get(i))[0];
                    double sum = Arrays.stream(outputs(both.critic(), withLevel(inputs.get(i), level)))
                            .map(value -> Math.exp(value / DdpgUpdate.TEMPERATURE))
                            .sum();
                    double excess = Math.max(0, Math.abs(level) - 1);
                    return -DdpgUpdate.TEMPERATURE * Math.log(sum) + DdpgUpdate.WALL * excess * excess / 2;
                }));
    }

    /** The level that was stored with the next state must give way to the target actor's. */
    @Test
    void ddpgCritic() {
        Networks both = shaken(Learners.ddpg().set("hidden", 6).networks(FEATURES, ACTIONS, random));
        float[] before = {1, 0, 0.3f, -0.4f};
        float[] after = {0, 1, 0.8f};
        float level = DdpgUpdate.inRange((float) outputs(both.actor(), after)[0]);
        double goal = 2
                + 0.9
                        * Arrays.stream(outputs(both.critic(), withLevel(after, level)))
                                .max()
                                .orElseThrow();
        var replay = new Replay(1, FEATURES + 1);
        replay.add(before, 3, 2, withLevel(after, 77));
        new QLearner(new DdpgFunction(both, false), replay, QLearner.Rule.of(4, 0.9), random).update(0);
        assertGradient(both.critic(), () -> Math.pow(outputs(both.critic(), before)[3] - goal, 2) / 2);
    }

    @Test
    void advantagesAreDiscountedErrorsWithinEachEpisode() {
        float[] values = {1, 2, 4, 8, 16};
        double[] rewards = {3, 5, 7};
        rollout.add(0, rollout.states.numberOf(new float[] {0, 0, 0}, unmasked), 0, 1, rewards[0]);
        rollout.add(0, rollout.states.numberOf(new float[] {1, 0, 0}, unmasked), 0, 1, rewards[1]);
        rollout.cut(0, new float[] {0, 1, 0}, unmasked);
        rollout.add(0, rollout.states.numberOf(new float[] {0, 0, 1}, unmasked), 0, 1, rewards[2]);
        rollout.cut(0, new float[] {1, 1, 1}, unmasked);
        rollout.estimate(values, 1, 2, new Rollout.Discount(0.5, 0.25));
        float[] errors = {1 + 0.5f * 2 - 1, 2 + 0.5f * 4 - 2, 3 + 0.5f * 16 - 8};
        assertThat(rollout.advantage).startsWith(errors[0] + 0.5f * 0.25f * errors[1], errors[1], errors[2]);
        assertThat(rollout.goal).startsWith(rollout.advantage[0] + 1, errors[1] + 2, errors[2] + 8);
    }

    @Test
    void anEpochDealsEveryDecisionOnceAndEqualStatesShareARow() {
        Minibatch batch = decisions(i -> 1);
        List<Integer> dealt = new ArrayList<>();
        for (int part = 0; part < 5; part++) {
            batch.take(part, 5);
            IntStream.range(0, batch.size()).forEach(i -> dealt.add(batch.decision(i)));
        }
        assertThat(dealt)
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, DECISIONS).boxed().toList());
        batch.take(0, 1);
        assertThat(IntStream.range(0, DECISIONS).map(batch::rowOf).distinct().count())
                .isEqualTo(inputs.stream().map(Arrays::toString).distinct().count())
                .isLessThan(DECISIONS / 2);
    }

    /** One batch of decisions in states that repeat, whose actions have become so many times as likely. */
    private Minibatch decisions(IntToDoubleFunction ratio) {
        for (int i = 0; i < DECISIONS; i++) {
            inputs.add(new float[] {random.nextInt(2), random.nextInt(2), 0.5f * random.nextInt(2)});
            int action = random.nextInt(ACTIONS);
            float drawnWith = (float) (policy(i)[action] / ratio.applyAsDouble(i));
            rollout.add(0, rollout.states.numberOf(inputs.get(i), unmasked), action, drawnWith, 0);
            rollout.advantage[i] = random.nextFloat(-2, 2);
            rollout.goal[i] = random.nextFloat(-2, 2);
        }
        var batch = new Minibatch(rollout, DECISIONS);
        batch.shuffle(random);
        batch.take(0, 1);
        return batch;
    }

    private double[] policy(int decision) {
        double[] terms = Arrays.stream(outputs(networks.actor(), inputs.get(decision)))
                .map(Math::exp)
                .toArray();
        double sum = Arrays.stream(terms).sum();
        return Arrays.stream(terms).map(term -> term / sum).toArray();
    }

    private Networks shaken(Networks both) {
        float[] weights = both.parameters();
        for (int i = 0; i < weights.length; i++) {
            weights[i] += random.nextFloat(-0.4f, 0.4f);
        }
        both.setParameters(weights);
        return both;
    }

    private static double entropy(double[] probabilities) {
        return -Arrays.stream(probabilities).map(p -> p * Math.log(p)).sum();
    }

    private static double mean(IntToDoubleFunction term) {
        return IntStream.range(0, DECISIONS).mapToDouble(term).average().orElseThrow();
    }

    private static float[] withLevel(float[] state, double level) {
        float[] observation = Arrays.copyOf(state, FEATURES + 1);
        observation[FEATURES] = (float) level;
        return observation;
    }

    private static double[] outputs(Network network, float[] input) {
        Pass pass = network.pass(1, 1);
        pass.input().setRow(0, input, 0);
        float[] row = pass.forward().row(0);
        return IntStream.range(0, row.length).mapToDouble(i -> row[i]).toArray();
    }

    private static void assertGradient(Network network, DoubleSupplier loss) {
        float[] gradient = network.gradient();
        float[] weights = network.parameters();
        assertThat(network.gradientNorm()).isGreaterThan(0.1);
        for (int i = 0; i < weights.length; i++) {
            float[] nudged = weights.clone();
            nudged[i] = weights[i] + NUDGE;
            network.setParameters(nudged);
            double above = loss.getAsDouble();
            nudged[i] = weights[i] - NUDGE;
            network.setParameters(nudged);
            double slope = (above - loss.getAsDouble()) / (2 * NUDGE);
            assertThat((double) gradient[i]).as("weight %d", i).isCloseTo(slope, within(5e-4 + 5e-3 * Math.abs(slope)));
        }
    }
}
