package fallow.hetnet;

import fallow.env.Environment;
import fallow.env.Schedule;
import fallow.env.Spaces;
import fallow.env.TeamEffects;
import fallow.env.Tracker;
import fallow.experiment.Budget;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * A {@link Downlink} in which each user asks for a link by number. The state is the same for all: a 1 for each user
 * that was satisfied. With K channels, action a asks for a channel of the station that is the user's ⌊a / K⌋th
 * strongest. It counts channels from the one that it started on, so that users whose values are all equal, as in a
 * table's unvisited state, do not crowd onto one. {@link #NO_ACTION}, or a station out of range, asks for nothing.
 */
final class HetnetEnvironment implements Environment, TeamEffects {
    private final Hetnet net;
    private final Budget budget;
    private final Schedule schedule;
    private final Spaces[] spaces;
    private final int[] firstChannels;
    private final int[] lastActions;
    Downlink downlink;
    private int slot;

    HetnetEnvironment(Hetnet net, long seed, Budget budget) {
        this.net = net;
        this.budget = budget;
        schedule = net.schedule(budget);
        spaces = new Spaces[net.users()];
        firstChannels = new int[net.users()];
        lastActions = new int[net.users()];
        reset(seed);
    }

    @Override
    public void reset(long seed) {
        var run = new RunContext(seed, budget, Progress.NONE);
        var deployment = new Deployment(net, run);
        var start = new Downlink(deployment, run);

        for (int user = 0; user < spaces.length; user++) {
            spaces[user] =
                    net.spaces().withAllowedActions(deployment.covering(user).size() * net.channels());
            firstChannels[user] = start.link(user).map(StationChannel::channel).orElse(user);
        }
        Arrays.fill(lastActions, NO_ACTION);
        downlink = start;
        slot = 0;
    }

    @Override
    public void step(int... actions) {
        requireValid(actions, NO_ACTION);
        System.arraycopy(actions, 0, lastActions, 0, actions.length);
        for (int user = 0; user < actions.length; user++) {
            int action = actions[user];
            if (action == NO_ACTION || action >= spaces[user].allowedActions()) {
                downlink.withdraw(user);
            } else {
                int station = downlink.deployment().covering(user).get(action / net.channels());
                downlink.ask(user, station, channelOf(user, action));
            }
        }
        downlink.step();
        slot++;
    }

    /** The action that stands for what the user has {@link Downlink#request}ed for the coming slot. */
    int requested(int user) {
        int channel = downlink.askedChannels[user];
        return channel == Grants.NONE
                ? NO_ACTION
                : downlink.deployment().covering(user).indexOf(downlink.askedStations[user]) * net.channels()
                        + Math.floorMod(channel - firstChannels[user], net.channels());
    }

    @Override
    public int users() {
        return spaces.length;
    }

    @Override
    public Spaces spaces(int user) {
        return spaces[user];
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
    public int lastAction(int user) {
        return lastActions[user];
    }

    @Override
    public double reward(int user) {
        return downlink.reward(user);
    }

    @Override
    public boolean gotThrough(int user) {
        return downlink.satisfied(user);
    }

    @Override
    public boolean metAnother(int user) {
        return downlink.metAnother(user);
    }

    @Override
    public void writeState(int user, float[] into) {
        System.arraycopy(downlink.satisfied, 0, into, 0, users());
    }

    @Override
    public void writeEffects(int user, double[] weights, float[] into) {
        List<Integer> stations = downlink.deployment().covering(user);
        for (int action = 0; action < spaces[user].allowedActions(); action++) {
            into[action] = (float)
                    downlink.effect(user, stations.get(action / net.channels()), channelOf(user, action), weights);
        }
    }

    @Override
    public double usualEffect() {
        return downlink.deployment().rewardScale();
    }

    private int channelOf(int user, int action) {
        return (firstChannels[user] + action) % net.channels();
    }

    @Override
    public UserView view(int user, RandomGenerator random) {
        return new UserView(this, user, random);
    }

    @Override
    public Tracker columns() {
        return new HetnetColumns();
    }
}
