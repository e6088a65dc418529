package fallow.access;

import fallow.env.Environment;
import fallow.env.Schedule;
import fallow.env.Spaces;
import fallow.env.TeamEffects;
import fallow.env.Tracker;
import fallow.experiment.Fairness;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The simulator of a {@link Contention}. An action is {@link AccessPolicy#SILENT} or a channel from 1, and a reward
 * follows the {@link AccessObjective}, with the best channel's rate as 1.
 *
 * <p>A user's state is DQSA's 2K + 2 inputs: the last action, one-hot and empty in the first slot; the K capacities;
 * the acknowledgement. A capacity never changes, so it enters as 1 and the first layer's weights carry its size.
 * Beside neighbours, 3K more follow: for each channel, what a silent user {@linkplain AccessPolicy.Heard heard} there.
 *
 * <p>The arrays by node have the users first, and then the neighbours.
 */
final class AccessEnvironment implements Environment, TeamEffects {
    private static final List<AccessPolicy.Heard> BY_SENDERS =
            List.of(AccessPolicy.Heard.EMPTY, AccessPolicy.Heard.PACKET, AccessPolicy.Heard.COLLISION);

    final Contention net;
    private final Schedule schedule;
    private final Spaces spaces;
    private final double[] ratesMbps;
    private final double bestRateMbps;
    private final int[] actions;
    private final SplittableRandom[] neighbourRandom;

    /** By action, how many nodes took it in the last slot. */
    private final int[] senders;

    private final double[] rewards;

    /** By node in this episode: its packets, and the sum of their rates in units of the best. */
    private final double[] packets;

    private final double[] earned;

    /** By node, how much its rate counted in the last slot: more for one that is behind, where that is the aim. */
    private final double[] priorities;

    private int slot;
    private int episodeSlot;

    AccessEnvironment(Contention net, Schedule schedule) {
        this.net = net;
        this.schedule = schedule;
        spaces = net.spaces();
        ratesMbps = net.ratesMbps();
        bestRateMbps = Arrays.stream(ratesMbps).max().orElseThrow();
        int nodes = net.users() + net.neighbours().size();
        actions = new int[nodes];
        neighbourRandom = new SplittableRandom[net.neighbours().size()];
        senders = new int[net.channels() + 1];
        rewards = new double[nodes];
        packets = new double[nodes];
        earned = new double[nodes];
        priorities = new double[nodes];
        Arrays.fill(priorities, 1);
        reset(0);
    }

    @Override
    public void reset(long seed) {
        RunContext run = RunContext.of(seed);
        Arrays.setAll(neighbourRandom, neighbour -> run.random("neighbour", neighbour));
        slot = 0;
        nextEpisode();
    }

    @Override
    public void nextEpisode() {
        episodeSlot = 0;
        Arrays.fill(actions, NO_ACTION);
        Arrays.fill(rewards, 0);
        Arrays.fill(packets, 0);
        Arrays.fill(earned, 0);
    }

    @Override
    public void step(int... chosen) {
        if (ended()) {
            throw new BadInputException("the episode has ended; call nextEpisode() or reset(seed) first");
        }
        requireValid(chosen, AccessPolicy.SILENT);
        System.arraycopy(chosen, 0, actions, 0, chosen.length);
        for (int place = 0; place < neighbourRandom.length; place++) {
            Neighbour neighbour = net.neighbours().get(place);
            boolean sends = neighbourRandom[place].nextDouble() < neighbour.sendProbabilityIn(slot);
            actions[chosen.length + place] = sends ? neighbour.channel() : AccessPolicy.SILENT;
        }
        Arrays.fill(senders, 0);
        for (int action : actions) {
            senders[action]++;
        }
        if (net.objective() == AccessObjective.PROPORTIONAL_FAIR) {
            prioritiseThoseBehind();
        }
        double sum = 0;
        for (int user = 0; user < actions.length; user++) {
            rewards[user] = gotThrough(user) ? worth(user, actions[user]) : 0;
            sum += rewards[user];
            packets[user] += gotThrough(user) ? 1 : 0;
            earned[user] += rewards[user] / priorities[user];
        }
        if (net.objective() != AccessObjective.COMPETITIVE) {
            Arrays.fill(rewards, sum);
        }
        slot++;
        episodeSlot++;
    }

    private void prioritiseThoseBehind() {
        double sum = 0;
        for (double own : earned) {
            sum += own;
        }
        for (int user = 0; user < earned.length; user++) {
            priorities[user] = (1 + sum / earned.length) / (1 + earned[user]);
        }
    }

    @Override
    public int users() {
        return net.users();
    }

    @Override
    public Spaces spaces(int user) {
        return spaces;
    }

    @Override
    public Schedule schedule() {
        return schedule;
    }

    @Override
    public int slot() {
        return slot;
    }

    @Override
    public boolean ended() {
        return episodeSlot == net.episodeSlots();
    }

    @Override
    public int lastAction(int user) {
        return actions[user];
    }

    @Override
    public double reward(int user) {
        return rewards[user];
    }

    @Override
    public boolean gotThrough(int user) {
        return actions[user] > AccessPolicy.SILENT && senders[actions[user]] == 1;
    }

    /** Episodes start afresh, so only the neighbours' clocks and streams carry over. */
    @Override
    public void skipTraining() {
        var silence = new int[users()];
        while (slot < schedule.trainingSlots() && !Thread.currentThread().isInterrupted()) {
            if (ended()) {
                nextEpisode();
            }
            step(silence);
        }
    }

    @Override
    public boolean metAnother(int user) {
        return actions[user] > AccessPolicy.SILENT && senders[actions[user]] > 1;
    }

    @Override
    public void writeState(int user, float[] into) {
        int channels = net.channels();
        for (int action = 0; action <= channels; action++) {
            into[action] = action == actions[user] ? 1 : 0;
        }
        Arrays.fill(into, channels + 1, 2 * channels + 1, 1);
        into[2 * channels + 1] = gotThrough(user) ? 1 : 0;
        if (neighbourRandom.length > 0) {
            int first = 2 * channels + 2;
            Arrays.fill(into, first, spaces.stateSize(), 0);
            for (int channel = 0; actions[user] == AccessPolicy.SILENT && channel < channels; channel++) {
                into[first + 3 * channel + Math.min(2, senders[channel + 1])] = 1;
            }
        }
    }

    /** By channel, what a state says that the user heard. Empty where it heard nothing. */
    static List<AccessPolicy.Heard> heard(float[] state, int channels) {
        int first = 2 * channels + 2;
        return IntStream.range(first, state.length)
                .filter(entry -> state[entry] == 1)
                .mapToObj(entry -> BY_SENDERS.get((entry - first) % 3))
                .toList();
    }

    /** A packet gains its channel's rate where nobody else sent, and takes it from a user who was alone there. */
    @Override
    public void writeEffects(int user, double[] weights, float[] into) {
        for (int channel = 1; channel < senders.length; channel++) {
            int others = senders[channel] - (actions[user] == channel ? 1 : 0);
            into[channel] = others == 0 ? (float) (weights[user] * worth(user, channel)) : 0;
        }
        for (int other = 0; other < actions.length; other++) {
            int channel = actions[other];
            if (other != user
                    && channel > AccessPolicy.SILENT
                    && senders[channel] == (actions[user] == channel ? 2 : 1)) {
                into[channel] = (float) (-(other < weights.length ? weights[other] : 1) * worth(other, channel));
            }
        }
    }

    /** What a user's packet on a channel added, or would have added, to the objective in the last slot. */
    private double worth(int user, int channel) {
        return priorities[user] * ratesMbps[channel - 1] / bestRateMbps;
    }

    @Override
    public Tracker columns() {
        return new AccessColumns(this);
    }

    /** The share of this episode's channel-slots that carried a packet. */
    double throughput() {
        return Arrays.stream(packets).sum() / ((double) episodeSlot * net.channels());
    }

    /** Jain's index of all nodes' packets in this episode; NaN if none got through. */
    double fairness() {
        return Fairness.jain(packets);
    }

    /** A user's mean rate in this episode. */
    double meanRateMbps() {
        return bestRateMbps * Arrays.stream(earned, 0, users()).sum() / episodeSlot / users();
    }

    /** The sum over nodes of what each earned in this episode, or of log(1 + that) for proportional fairness. */
    double objective() {
        boolean fair = net.objective() == AccessObjective.PROPORTIONAL_FAIR;
        return Arrays.stream(earned)
                .map(own -> fair ? StrictMath.log1p(own) : own)
                .sum();
    }
}
