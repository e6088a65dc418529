package fallow.hetnet;

import fallow.experiment.RunContext;
import fallow.rl.QAgent;
import fallow.rl.QFunction;
import fallow.rl.QSettings;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One {@link QAgent} for each user. All see the same state, which users were satisfied, and each learns from its own
 * reward. An action is a channel of a covering station. Each user numbers them from the link that it started on, so
 * that users whose values are all equal, as in a table's unvisited state, do not crowd onto one channel.
 */
final class Learners implements Controller {
    private final List<QAgent> agents;
    private final int[] firstChannels;

    private Learners(List<QAgent> agents, Downlink start) {
        this.agents = agents;
        firstChannels = IntStream.range(0, start.users())
                .map(user -> start.link(user).map(StationChannel::channel).orElse(user))
                .toArray();
    }

    static Controller train(QFunction.Design design, QSettings settings, Downlink downlink, RunContext run) {
        int slots = run.budget().trainingSlots(Training.USUAL_SLOTS);
        var learners = new Learners(
                IntStream.range(0, downlink.users())
                        .mapToObj(user -> {
                            var task = new QAgent.Task(
                                    downlink.users(), actions(downlink.deployment(), user), 1, false, slots);
                            QFunction function =
                                    design.create(task.features(), task.actions(), run.random("weights", user));
                            return new QAgent(function, settings, task, run.random("agent", user));
                        })
                        .toList(),
                downlink);
        return Training.run(downlink, run, () -> learners.trainSlot(downlink), learners);
    }

    static double meanActions(Deployment deployment) {
        int users = deployment.users().size();
        return IntStream.range(0, users)
                        .mapToDouble(user -> actions(deployment, user))
                        .sum()
                / users;
    }

    private static int actions(Deployment deployment, int user) {
        return deployment.covering(user).size() * deployment.net().channels();
    }

    @Override
    public void request(Downlink downlink) {
        long[] state = downlink.state();
        for (int user = 0; user < agents.size(); user++) {
            ask(downlink, user, agents.get(user).exploit(state));
        }
    }

    private void trainSlot(Downlink downlink) {
        long[] before = downlink.state();
        int[] actions = new int[agents.size()];
        for (int user = 0; user < actions.length; user++) {
            actions[user] = agents.get(user).explore(before);
            ask(downlink, user, actions[user]);
        }
        downlink.step();
        long[] after = downlink.state();
        for (int user = 0; user < actions.length; user++) {
            agents.get(user).remember(before, actions[user], downlink.reward(user), after);
            agents.get(user).endSlot();
        }
    }

    private void ask(Downlink downlink, int user, int action) {
        int channels = downlink.deployment().net().channels();
        downlink.request(
                user,
                downlink.deployment().covering(user).get(action / channels),
                (firstChannels[user] + action) % channels);
    }
}
