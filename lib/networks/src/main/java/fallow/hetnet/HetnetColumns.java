package fallow.hetnet;

import fallow.env.Environment;
import fallow.env.Tracker;
import java.util.List;
import java.util.Map;

/** Means over users and slots. */
final class HetnetColumns implements Tracker {
    static final List<String> NAMES = List.of("utility", "satisfied");

    private double rewards;
    private double satisfied;
    private long samples;

    @Override
    public void observe(Environment environment) {
        for (int user = 0; user < environment.users(); user++) {
            rewards += environment.reward(user);
            satisfied += environment.gotThrough(user) ? 1 : 0;
        }
        samples += environment.users();
    }

    @Override
    public Map<String, Double> endStretch() {
        var means = Map.of("utility", rewards / samples, "satisfied", satisfied / samples);
        rewards = 0;
        satisfied = 0;
        samples = 0;
        return means;
    }
}
