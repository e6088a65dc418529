package fallow.sharing;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Exact means of a tiny band from the paper's equations, by listing every case. It shares no code with the simulator. */
record Enumeration(Band band) {
    /** The best joint action in every sensed state. */
    double optimum() {
        return overStates((state, values) ->
                values.stream().mapToDouble(Joint::value).max().orElseThrow());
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
            double probability = 1;
            for (int c = 0; c < band.channelCount(); c++) {
                double idle = (1 - chain(c).stayBusy()) / (2 - chain(c).stayBusy() - chain(c).stayIdle());
                probability *= ((state >> c) & 1) == 1 ? 1 - idle : idle;
            }
            total += probability * value.apply(state, joints(state));
        }
        return total / activeUsers();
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
