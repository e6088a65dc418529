package fallow.measurement;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/**
 * How well independent Markov chains describe a recording. If they do, then given a channel's last state nothing else
 * tells more about its next one. For each clue Z this measures I(next; Z | last) in bits per slot, with a G-test: G =
 * 2·slots·ln 2·I is χ² with 2 degrees of freedom. P-values are multiplied by the number of tests (Bonferroni).
 *
 * @param findings for each channel, the clue that tells the most
 */
public record MarkovCheck(List<Finding> findings, int slots) {
    private static final int OLDEST_LAG = 32;
    private static final int NEIGHBOURS_EACH_SIDE = 32;
    private static final double SIGNIFICANCE = 0.01;
    private static final int FEWEST_SLOTS = 200;

    /** Any long recording departs from any model; less than this is of no use to a learner. */
    private static final double USEFUL_BITS = 0.005;

    public record Finding(String channel, String clue, double bitsPerSlot, double pValue) {
        public boolean fits() {
            return pValue >= SIGNIFICANCE || bitsPerSlot < USEFUL_BITS;
        }
    }

    public MarkovCheck {
        findings = List.copyOf(findings);
    }

    static MarkovCheck of(Occupancy occupancy) {
        List<String> names = occupancy.channelNames();
        List<Series> now = IntStream.range(0, names.size())
                .mapToObj(channel -> occupancy.idleSeries(channel))
                .toList();
        List<Series> before = now.stream().map(series -> series.lagged(1)).toList();
        Series lateHalf = Series.of(occupancy.slots(), slot -> true, slot -> slot >= occupancy.slots() / 2);
        List<Finding> findings = new ArrayList<>();
        for (int channel = 0; channel < names.size(); channel++) {
            var search = new Search(now.get(channel), before.get(channel));
            for (int lag = 2; lag <= OLDEST_LAG; lag++) {
                search.test(
                        "its own state " + lag + " slots back", now.get(channel).lagged(lag));
            }
            search.test("which half of the recording it is", lateHalf);
            int last = Math.min(names.size() - 1, channel + NEIGHBOURS_EACH_SIDE);
            for (int other = Math.max(0, channel - NEIGHBOURS_EACH_SIDE); other <= last; other++) {
                if (other != channel) {
                    search.test(names.get(other) + " in the slot before", before.get(other));
                    search.test(names.get(other) + " in the same slot", now.get(other));
                }
            }
            findings.add(search.finding(names.get(channel), names.size()));
        }
        return new MarkovCheck(findings, occupancy.slots());
    }

    /** Whether there are enough slots to tell, and no channel shows a dependence that is both significant and of use. */
    public boolean fits() {
        return slots >= FEWEST_SLOTS && findings.stream().allMatch(Finding::fits);
    }

    /** The channel with the most that the chains leave out. */
    public int worstChannel() {
        return IntStream.range(0, findings.size())
                .boxed()
                .max(Comparator.comparingDouble(channel -> findings.get(channel).bitsPerSlot()))
                .orElseThrow();
    }

    public Table table() {
        return Table.create(
                "What the chains leave out",
                StringColumn.create("channel", findings.stream().map(Finding::channel)),
                StringColumn.create(
                        "fits",
                        findings.stream()
                                .map(finding -> !finding.fits() ? "no" : slots < FEWEST_SLOTS ? "too short" : "yes")),
                StringColumn.create("strongest_clue", findings.stream().map(Finding::clue)),
                DoubleColumn.create("bits_per_slot", findings.stream().mapToDouble(Finding::bitsPerSlot)),
                DoubleColumn.create("p_value", findings.stream().mapToDouble(Finding::pValue)));
    }

    /** The verdict in words. */
    @Override
    public String toString() {
        if (findings.stream().allMatch(Finding::fits)) {
            return slots < FEWEST_SLOTS
                    ? "With only " + slots + " slots, the recording is too short to tell whether Markov chains fit."
                    : "Independent Markov chains fit: older slots and other channels tell nothing more of use.";
        }
        Finding worst = findings.get(worstChannel());
        return String.format(
                Locale.ROOT,
                "Independent Markov chains miss something on %d of %d channels.\nMost on %s, where %s tells %.3f bits"
                        + " a slot more.\nTrust the replay over the fitted scenario.",
                findings.stream().filter(finding -> !finding.fits()).count(),
                findings.size(),
                worst.channel(),
                worst.clue(),
                worst.bitsPerSlot());
    }

    /** Keeps the strongest of the clues tested on one channel. */
    private static final class Search {
        private final Series next;
        private final Series last;
        private String clue = "none";
        private double statistic;
        private double bitsPerSlot;
        private int tests;

        Search(Series next, Series last) {
            this.next = next;
            this.last = last;
        }

        void test(String name, Series candidate) {
            double g = 0;
            double slots = 0;
            for (boolean idle : new boolean[] {false, true}) {
                long[][] counts = last.crossTable(idle, candidate, next);
                double total = (double) (counts[0][0] + counts[0][1] + counts[1][0] + counts[1][1]);
                slots += total;
                for (long[] row : counts) {
                    for (int state = 0; state < 2; state++) {
                        double expected = (row[0] + row[1]) / total * (counts[0][state] + counts[1][state]);
                        g += row[state] == 0 ? 0 : 2 * row[state] * Math.log(row[state] / expected);
                    }
                }
            }
            tests++;
            if (g > statistic + 1e-9) {
                clue = name;
                statistic = g;
                bitsPerSlot = g / (2 * slots * Math.log(2));
            }
        }

        Finding finding(String channel, int channels) {
            double p = ChiSquaredDistribution.of(2).survivalProbability(statistic);
            return new Finding(channel, clue, bitsPerSlot, Math.min(1, p * tests * channels));
        }
    }
}
