package fallow.learn.policy;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.Environment;
import fallow.env.LocalView;
import fallow.learn.Inputs;
import fallow.learn.value.RewardStatistics;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One actor and critic, and the agents that run them: one user, or all who share a network. An agent draws its actions
 * while it trains, and afterwards takes the likeliest.
 */
final class ActorCriticGroup {
    final List<Member> members;

    private final int trainingSlots;
    private final int rolloutSlots;
    private final Rollout.Discount discount;
    private final double firstRate;
    private final double firstEntropy;
    private final Scaling scaling;
    private final States states;
    private final Policy policy;
    private final Rollout rollout;
    private final PpoUpdate update;
    private final RewardStatistics rewards = new RewardStatistics();
    private int slot;
    private int rolloutStart;
    private boolean numbered;

    ActorCriticGroup(ActorCritic settings, List<AgentContext> users) {
        AgentContext first = users.get(0);
        trainingSlots = first.trainingSlots();
        rolloutSlots = settings.rolloutSlots(first);
        discount = settings.discount(first);
        firstRate = settings.learningRate();
        firstEntropy = settings.entropy(first);
        int actions = first.spaces().allowedActions();
        int features = settings.inputs(first.spaces()).size();
        Networks networks = settings.networks(features, actions, first.random("weights"));
        scaling = new Scaling(networks, first.spaces());
        int usualStates = rolloutSlots + rolloutSlots / first.episodeSlots() + 2;
        states = new States(
                users.size() * ActorCritic.mostStates(rolloutSlots), users.size() * usualStates, features, actions);
        policy = new Policy(networks.actor(), actions, states, users.size());
        rollout = new Rollout(rolloutSlots, users.size(), states);
        update = new PpoUpdate(settings, networks, rollout, actions);
        members = IntStream.range(0, users.size())
                .mapToObj(row -> new Member(
                        row,
                        settings.inputs(first.spaces()).notedFor(first),
                        users.get(row).random("learning")))
                .toList();
    }

    /** Numbers the states of all who will act in this slot, so that the actor works on them in one batch. */
    private void numberStates() {
        if (states.count() + members.size() >= states.capacity() && slot == trainingSlots) {
            startRollout();
        }
        for (int row = 0; row < members.size(); row++) {
            Member member = members.get(row);
            LocalView seen = Objects.requireNonNull(member.view);
            member.state = seen.active() ? states.numberOf(member.shown(), seen) : member.state;
        }
        numbered = true;
    }

    private void endSlot() {
        slot++;
        if (slot - rolloutStart == rolloutSlots || slot == trainingSlots) {
            members.forEach(Member::cut);
            double left = 1 - (double) rolloutStart / trainingSlots;
            float rate = (float) (firstRate * left);
            update.learn(
                    (slot - rolloutStart) * members.size(),
                    rewards,
                    discount,
                    rate,
                    firstEntropy * left * left * left,
                    members.get(0).random);
            scaling.settle(slot);
            startRollout();
        }
    }

    private void startRollout() {
        rolloutStart = slot;
        rollout.clear();
        policy.forget();
    }

    final class Member implements Agent<LocalView> {
        final int row;
        private final Inputs inputs;
        private final SplittableRandom random;
        private final float[] plain;
        private final float[] scaled;
        private @Nullable LocalView view;
        private int state;

        private Member(int row, Inputs inputs, SplittableRandom random) {
            this.row = row;
            this.inputs = inputs;
            this.random = random;
            plain = new float[inputs.size()];
            scaled = new float[inputs.size()];
        }

        @Override
        public void startEpisode(LocalView first) {
            view = first;
            cut();
            inputs.start(first, plain);
            numbered = false;
        }

        @Override
        public int act(LocalView seen) {
            if (!numbered) {
                numberStates();
            }
            return slot < trainingSlots ? policy.draw(state, random) : policy.likeliest(state);
        }

        @Override
        public void outcome(int action, double reward, LocalView next) {
            view = next;
            numbered = false;
            inputs.advance(next, plain);
            if (slot == trainingSlots) {
                return;
            }
            scaling.see(slot, plain);
            if (action != Environment.NO_ACTION) {
                rewards.add(reward, next.finished());
                rollout.add(row, state, action, policy.probability(state, action), reward);
            }
            if (next.finished()) {
                rollout.finish(row);
            }
            if (row == members.size() - 1) {
                endSlot();
            }
        }

        @Override
        public long updates() {
            return update.updates();
        }

        @Override
        public float[] parameters() {
            return scaling.parameters();
        }

        @Override
        public void setParameters(float[] values) {
            scaling.setParameters(values);
        }

        private float[] shown() {
            return scaling.shown(plain, scaled);
        }

        private void cut() {
            rollout.cut(row, shown(), Objects.requireNonNull(view));
        }
    }
}
