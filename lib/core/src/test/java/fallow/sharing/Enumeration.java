package fallow.sharing;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.optim.linear.LinearConstraint;
import org.apache.commons.math3.optim.linear.LinearConstraintSet;
import org.apache.commons.math3.optim.linear.LinearObjectiveFunction;
import org.apache.commons.math3.optim.linear.NonNegativeConstraint;
import org.apache.commons.math3.optim.linear.Relationship;
import org.apache.commons.math3.optim.linear.SimplexSolver;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;

/** Exact means of a tiny band from the paper's equations, by listing every case. It shares no code with the simulator. */
record Enumeration(Band band) {
    /** The best joint action in every sensed state. */
    double optimum() {
        return overStates((state, values) ->
                values.stream().mapToDouble(Joint::value).max().orElseThrow());
    }

    /** The whole linear program, with a weight for every joint action in every state, by another library's simplex. */
    double optimumWithin(double limit) {
        int states = 1 << band.channelCount();
        int joints = joints(0).size();
        double[] rewards = new double[states * joints];
        double[][] hits = new double[band.channelCount()][rewards.length];
        List<LinearConstraint> constraints = new ArrayList<>();
        for (int state = 0; state < states; state++) {
            double[] inState = new double[rewards.length];
            int at = state * joints;
            for (Joint joint : joints(state)) {
                inState[at] = 1;
                rewards[at] = joint.value;
                for (int c = 0; c < hits.length; c++) {
                    hits[c][at] = (1 - idleNext(state, c)) * anySender(joint, c);
                }
                at++;
            }
            constraints.add(new LinearConstraint(inState, Relationship.LEQ, probability(state)));
        }
        for (int c = 0; c < hits.length; c++) {
            constraints.add(new LinearConstraint(hits[c], Relationship.LEQ, limit * (1 - idleShare(c))));
        }
        return new SimplexSolver(1e-10, 10, 1e-14)
                        .optimize(
                                new LinearObjectiveFunction(rewards, 0),
                                new LinearConstraintSet(constraints),
                                new NonNegativeConstraint(true),
                                GoalType.MAXIMIZE)
                        .getValue()
                / activeUsers();
    }

    private double anySender(Joint joint, int channel) {
        return 1
                - IntStream.range(0, band.userCount())
                        .filter(user -> joint.actions.get(user) != 0 && channel(joint.actions.get(user)) == channel)
                        .mapToDouble(user -> 1 - band.activeRateOf(user))
                        .reduce(1, (a, b) -> a * b);
    }

    /** Users who choose independently, each action with the probability that a rule gives. */
    double mean(Rule rule) {
        return overStates((state, values) -> values.stream()
                .mapToDouble(joint -> IntStream.range(0, band.userCount())
                        .mapToDouble(user -> rule.probability(state, user, joint.actions.get(user)))
                        .reduce(joint.value, (a, b) -> a * b))
                .sum());
    }

    /** Bit c of the state is set if channel c is busy. */
    interface Rule {
        double probability(int state, int user, int action);
    }

    private record Joint(List<Integer> actions, double value) {}

    private double overStates(BiFunction<Integer, List<Joint>, Double> value) {
        double total = 0;
        for (int state = 0; state < 1 << band.channelCount(); state++) {
            total += probability(state) * value.apply(state, joints(state));
        }
        return total / activeUsers();
    }

    private double probability(int state) {
        return IntStream.range(0, band.channelCount())
                .mapToDouble(c -> ((state >> c) & 1) == 1 ? 1 - idleShare(c) : idleShare(c))
                .reduce(1, (a, b) -> a * b);
    }

    private double idleShare(int c) {
        return (1 - chain(c).stayBusy()) / (2 - chain(c).stayBusy() - chain(c).stayIdle());
    }

    double activeUsers() {
        return IntStream.range(0, band.userCount())
                .mapToDouble(band::activeRateOf)
                .sum();
    }

    private List<Joint> joints(int state) {
        int actions = band.channelCount() * band.powersMw().size() + 1;
        List<Joint> joints = new ArrayList<>();
        for (int code = 0; code < Math.pow(actions, band.userCount()); code++) {
            List<Integer> joint = new ArrayList<>();
            for (int rest = code; joint.size() < band.userCount(); rest /= actions) {
                joint.add(rest % actions);
            }
            joints.add(new Joint(joint, expectedSum(state, joint)));
        }
        return joints;
    }

    private double expectedSum(int state, List<Integer> joint) {
        double total = 0;
        for (int active = 0; active < 1 << joint.size(); active++) {
            double probability = 1;
            int[] sent = new int[joint.size()];
            for (int user = 0; user < sent.length; user++) {
                boolean on = ((active >> user) & 1) == 1;
                probability *= on ? band.activeRateOf(user) : 1 - band.activeRateOf(user);
                sent[user] = on ? joint.get(user) : 0;
            }
            for (int user = 0; user < sent.length; user++) {
                total += probability * expected(state, user, sent);
            }
        }
        return total;
    }

    double expected(int state, int user, int[] sent) {
        if (sent[user] == 0) {
            return 0;
        }
        double interferenceMw = Math.pow(10, band.noiseDbm() / 10);
        for (int other = 0; other < sent.length; other++) {
            if (other != user && sent[other] != 0 && channel(sent[other]) == channel(sent[user])) {
                interferenceMw += powerMw(sent[other]) * gain(other, user);
            }
        }
        double sinr = powerMw(sent[user]) * gain(user, user) / interferenceMw;
        double idle = idleNext(state, channel(sent[user]));
        if (band.reward() instanceof Reward.Threshold rule) {
            double bonus = rule.successBonus() - rule.powerCost() * Math.log(powerMw(sent[user])) / Math.log(2);
            return idle * (10 * Math.log10(sinr) >= rule.sinrDb() ? bonus : 0) - (1 - idle) * rule.collisionPenalty();
        }
        return idle * Math.log(1 + sinr) / Math.log(2)
                - (1 - idle) * ((Reward.Capacity) band.reward()).collisionPenalty();
    }

    double idleNext(int state, int channel) {
        return ((state >> channel) & 1) == 1
                ? 1 - chain(channel).stayBusy()
                : chain(channel).stayIdle();
    }

    double gain(int from, int to) {
        List<Link> links = band.users().listed();
        double metres = Math.max(1, links.get(from).tx().metresTo(links.get(to).rx()));
        return Math.pow(10, -(41 + 22.7 * Math.log10(metres) + 20 * Math.log10(band.carrierGhz() / 5)) / 10);
    }

    int channel(int action) {
        return (action - 1) / band.powersMw().size();
    }

    double powerMw(int action) {
        return band.powersMw().get((action - 1) % band.powersMw().size());
    }

    private MarkovChannel chain(int channel) {
        return band.channels().orElseThrow().listed().get(channel);
    }
}
