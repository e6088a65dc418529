package fallow.paper;

import static org.assertj.core.api.Assertions.assertThat;

import fallow.experiment.Curve;
import fallow.experiment.Interval;
import fallow.experiment.Outcome;
import fallow.experiment.Provenance;
import fallow.experiment.Results;
import fallow.experiment.Run;
import fallow.paper.Claims.Verdict;
import fallow.sharing.Methods;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tech.tablesaw.api.Table;

/** On made-up results of three seeds, in which every claim holds until a test changes a number. */
class ClaimsTest {
    private static final Provenance ANY =
            Paper.table3().seeds(1).slots(0).evalSlots(1).run(Methods.random()).provenance();

    /** Each seed's value, by "point method metric", or else by "method metric", or else by "metric". */
    private final Map<String, double[]> values = new HashMap<>();

    ClaimsTest() {
        set("reward", 13, 26, 39);
        set("aloha reward", 10, 20, 30);
        set("random reward", 1, 14, 27);
        set("greedy reward", 11, 24, 37);
        set("single reward", 11, 22, 33);
        set("single aloha reward", 10, 20, 30);
        set("3 reward", -1, -1, -1);
        set("3 random reward", 0, 0, 0);
        set("throughput", 0.8, 0.8, 0.8);
        set("300 throughput", 0, 0, 0);
        set("su_collision", 0, 0, 0);
        set("optimum", 15, 30, 45);
        set("dqn early", 5, 6, 7);
        set("early", 4, 5, 6);
    }

    @Test
    void aClaimIsDecidedOnlyByAWholeInterval() {
        var aboutThirty = new Claims.Range(15, 45);
        assertThat(aboutThirty.verdict(new Interval(32, 7, 5))).isEqualTo(Verdict.YES);
        assertThat(aboutThirty.verdict(new Interval(16, 15, 5))).isEqualTo(Verdict.UNDECIDED);
        assertThat(aboutThirty.verdict(new Interval(80, 2, 5))).isEqualTo(Verdict.NO);
        assertThat(aboutThirty.verdict(Interval.of(30))).isEqualTo(Verdict.UNDECIDED);
    }

    @Test
    void gainsArePairedBySeedSoThatTheSpreadBetweenSeedsCancels() {
        assertThat(check().name()).isEqualTo("Of these 13 claims, 13 hold, 0 fail and 0 are undecided");
        assertThat(row("One user: about 10%"))
                .containsSubsequence("✓ yes", "5 to 15", "10.00 ± 0.00", "10.00 ± 0.00", "3");
        assertThat(row("Four users: about 30%")).contains("30.00 ± 0.00");
    }

    @Test
    void aClaimAboutLearningGetsTheWorseVerdictOfTheLearners() {
        set("multiple dqn throughput", 0.8, 0.76, 0.84);
        // Gains of 0, -5 and 5%: t(2) × 5 / √3 = 12.4.
        assertThat(row("Four users: OMC-ALOHA's throughput")).contains("? undecided", "0.0 ± 12.4");
        set("multiple drqn throughput", 0.96, 0.96, 0.96);
        assertThat(row("Four users: OMC-ALOHA's throughput")).contains("✗ no", "20.00 ± 0.00");
    }

    @Test
    void theSpeedOfLearningIsJudgedOnTheFirstHalfOfEachExperiment() {
        set("single drqn early", 7, 8, 9);
        assertThat(row("One user: DRQN learns more slowly")).contains("✗ no", "2.00 ± 0.00");
        assertThat(row("Four users: DRQN learns more slowly")).contains("✓ yes", "-1.00 ± 0.00");
        set("layout drqn su_collision", 0, 0, 0.003);
        assertThat(row("DRQN users never collide")).contains("? undecided", "0.10 ± 0.43");
        assertThat(check().name()).endsWith("11 hold, 1 fails and 1 is undecided");
    }

    @Test
    void collisionsAreTakenFromTables4And5UnlessTheLayoutHasRunsOfItsOwn() {
        set("30 drqn su_collision", 0.02, 0.02, 0.02);
        Table table = Claims.check(
                made("", "single"),
                made("", "multiple"),
                made("collisionPenalty", "300"),
                made("successBonus", "3", "30"),
                made("activeRate", "1", "0.5", "0.2"));
        assertThat(table.where(table.stringColumn("holds").isEqualTo("✗ no"))
                        .stringColumn("drqn")
                        .asList())
                .containsExactly("2.00 ± 0.00");
    }

    @Test
    void oneSureLossRefutesALeadAtEveryRateHoweverWideTheOtherIntervalsAre() {
        set("0.5 greedy reward", 14, 27, 40);
        set("1 greedy reward", 3, 26, 49);
        assertThat(row("Learning beats random and greedy at every")).contains("✗ no", "-1.00 ± 0.00");
    }

    @Test
    void theOptimumsGainStandsBelowTheMethods() {
        Table gains = Claims.gainsOverAloha(made("", "multiple").only("dqn", "aloha"));
        assertThat(gains.stringColumn(0).asList()).containsExactly("dqn", "exact optimum");
        assertThat(gains.stringColumn(1).asList()).containsExactly("30.0 ± 0.0", "50.0 ± 0.0");
    }

    private void set(String key, double... bySeed) {
        values.put(key, bySeed);
    }

    private double value(String point, String method, String metric, int seed) {
        return Stream.of(point + " " + method + " ", point + " ", method + " ", "")
                .map(start -> start + metric)
                .filter(values::containsKey)
                .map(values::get)
                .findFirst()
                .orElseThrow()[seed];
    }

    private Results made(String varied, String... points) {
        List<String> metrics = List.of("reward", "optimum", "throughput", "su_collision");
        List<Run> runs = new ArrayList<>();
        for (String point : points) {
            for (String method : List.of("dqn", "drqn", "random", "greedy", "aloha")) {
                for (int seed = 0; seed < 3; seed++) {
                    Map<String, Double> measured = new HashMap<>();
                    for (String metric : metrics) {
                        measured.put(metric, value(point, method, metric, seed));
                    }
                    double late = method.equals("drqn") ? 100 : 0;
                    var curve = Curve.of(new double[] {1, 2}, new double[] {value(point, method, "early", seed), late});
                    var outcome = new Outcome(measured, Map.of("reward", curve));
                    runs.add(new Run(varied.isEmpty() ? List.of() : List.of(point), method, seed + 1L, outcome, 0));
                }
            }
        }
        return new Results(varied.isEmpty() ? List.of() : List.of(varied), metrics, runs, ANY);
    }

    private Table check() {
        return Claims.check(
                made("", "single"),
                made("", "multiple"),
                made("collisionPenalty", "300"),
                made("successBonus", "3"),
                made("activeRate", "1", "0.5", "0.2"),
                made("", "layout"));
    }

    private List<String> row(String claim) {
        Table table = check();
        Table found = table.where(table.stringColumn("claim").startsWith(claim));
        assertThat(found.rowCount()).isOne();
        return found.columns().stream().map(column -> column.getString(0)).toList();
    }
}
