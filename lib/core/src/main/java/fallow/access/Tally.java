package fallow.access;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;

/** The metrics of some episodes. One in which no packet got through has no fairness, and is left out of that mean. */
final class Tally {
    static final List<String> METRICS = List.of("throughput", "fairness", "rate_mbps");

    private final DoubleSummaryStatistics throughput = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics fairness = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics rateMbps = new DoubleSummaryStatistics();

    void add(AccessEpisode episode) {
        throughput.accept(episode.throughput());
        if (episode.throughput() > 0) {
            fairness.accept(episode.fairness());
        }
        int users = episode.net().users();
        double sumMbps = 0;
        for (int slot = 0; slot < episode.slots(); slot++) {
            for (int user = 0; user < users; user++) {
                sumMbps += episode.rateMbps(slot, user);
            }
        }
        rateMbps.accept(sumMbps / episode.slots() / users);
    }

    Map<String, Double> metrics() {
        return Map.of(
                "throughput", throughput.getAverage(),
                "fairness", fairness.getCount() == 0 ? Double.NaN : fairness.getAverage(),
                "rate_mbps", rateMbps.getAverage());
    }
}
