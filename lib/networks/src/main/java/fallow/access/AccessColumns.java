package fallow.access;

import fallow.env.Environment;
import fallow.env.Tracker;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Means over whole episodes. One in which no packet got through has no fairness, and is left out of that mean. */
final class AccessColumns implements Tracker {
    static final List<String> NAMES = List.of("throughput", "fairness", "rate_mbps");

    private final List<Tracker> means;

    AccessColumns(AccessEnvironment episode) {
        means = List.of(
                Tracker.mean("throughput", unused -> episode.throughput()),
                Tracker.mean("fairness", unused -> episode.fairness()),
                Tracker.mean("rate_mbps", unused -> episode.meanRateMbps()));
    }

    @Override
    public void observe(Environment environment) {
        if (environment.ended()) {
            means.forEach(mean -> mean.observe(environment));
        }
    }

    @Override
    public Map<String, Double> endStretch() {
        Map<String, Double> all = new HashMap<>();
        means.forEach(mean -> all.putAll(mean.endStretch()));
        return all;
    }
}
