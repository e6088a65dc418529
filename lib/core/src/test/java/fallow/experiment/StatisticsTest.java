package fallow.experiment;

import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import tech.tablesaw.api.Table;

/** On numbers whose truth is known. */
class StatisticsTest {
    private static final Provenance ANY = new Provenance("", "", List.of(), List.of(), List.of(), Budget.standard());

    private final List<Run> runs = new ArrayList<>();

    private void add(String point, String method, double optimum, double... rewards) {
        for (int seed = 0; seed < rewards.length; seed++) {
            add(
                    point,
                    method,
                    seed,
                    new Outcome(Map.of("reward", rewards[seed], "cost", rewards[seed], "optimum", optimum)));
        }
    }

    private void add(String point, String method, int seed, Outcome outcome) {
        runs.add(new Run(List.of(point), method, seed, outcome, 0));
    }

    private Results along(String setting) {
        return new Results(List.of(setting), List.of("reward", "cost", "optimum"), runs, ANY);
    }

    /** Methods that differ only in their noise, beside a luck that a seed brings to all of them and to every scenario. */
    private Results copies(Random random, int scenarios, int methods) {
        runs.clear();
        for (int seed = 0; seed < 5; seed++) {
            double luck = random.nextGaussian();
            for (int cell = 0; cell < scenarios * methods; cell++) {
                var outcome = new Outcome(Map.of("reward", 8 + luck + random.nextGaussian(), "optimum", 10.0));
                add("s" + cell / methods, "m" + cell % methods, seed, outcome);
            }
        }
        return along("scenario");
    }

    private double shareOfTables(int tables, int scenarios, int methods, Predicate<Results> test) {
        var random = new Random(1);
        return IntStream.range(0, tables)
                        .filter(table -> test.test(copies(random, scenarios, methods)))
                        .count()
                / (double) tables;
    }

    private static boolean covers(Table table, double truth) {
        return table.doubleColumn("low").get(0) <= truth
                && truth <= table.doubleColumn("high").get(0);
    }

    @Test
    void thePairedTestIsStudentsOnHisSleepData() {
        add("x", "first", 9, 0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0);
        add("x", "second", 9, 1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4);
        add("x", "same", 9, 0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0);
        Table table = along("scenario").differences("first");

        assertThat(table.doubleColumn("p_value").asDoubleArray())
                .containsExactly(new double[] {0.002833, 1}, within(1e-6));
        assertThat(table.doubleColumn("p_holm").get(0)).isCloseTo(2 * 0.002833, within(1e-6));
    }

    @Test
    void holmStepsDownAndSkipsWhatWasNotTested() {
        double[] corrected = Significance.holm(new double[] {0.01, 0.04, 0.03, 0.005, Double.NaN});

        assertThat(corrected).startsWith(0.03, 0.06, 0.06, 0.02);
        assertThat(corrected[4]).isNaN();
    }

    /** The bounds are 5% and 95% with two standard errors of these counts. */
    @Test
    void copiesOfOneMethodSeldomDiffer() {
        assertThat(shareOfTables(
                        1000,
                        3,
                        4,
                        results ->
                                results.differences("m0").doubleColumn("p_holm").min() < 0.05))
                .isBetween(0.02, 0.064);
        assertThat(shareOfTables(
                        1000,
                        3,
                        4,
                        results -> StringUtils.countMatches(results.comparison().printAll(), "**") < 2 * 12))
                .isLessThan(0.05);
    }

    @Test
    void intervalsOverScenariosCoverTheTruth() {
        assertThat(shareOfTables(300, 3, 1, results -> covers(results.overall(), 0.8)))
                .isBetween(0.925, 0.99);
        assertThat(shareOfTables(300, 3, 2, results -> covers(results.improvement("m0"), 0.5)))
                .isGreaterThan(0.925);
    }

    @Test
    void theInterquartileMeanAndTheImprovementAreThoseWorkedByHand() {
        add("a", "new", 10, 1, 6, 8, 9);
        add("a", "old", 10, 2, 2, 6, 7);
        add("b", "new", -10, -10, -13, -15, -30);
        add("b", "old", -10, -40, -40, -40, -40);
        Results results = along("scenario");

        // The shares of new are 0.1, 0.6, 0.8, 0.9 and 1, 0.7, 0.5, -1.
        assertThat(results.overall().doubleColumn("interquartile_mean").get(0)).isCloseTo(0.65, within(1e-12));
        assertThat(results.improvement("old").doubleColumn("probability").get(0))
                .isCloseTo((10.5 / 16 + 1) / 2, within(1e-12));
        runs.remove(0);
        assertThatThrownBy(() -> along("scenario").overall()).hasMessageContaining("new has its reward in 7 of 8 runs");
    }

    @Test
    void boldIsTheBestAndWhatCannotBeToldFromIt() {
        add("a", "best", 99, 10, 11, 12, 13);
        add("a", "close", 99, 11, 10, 12.5, 12);
        add("a", "far", 99, 5, 6.1, 7, 7.9);
        Results results = along("scenario");

        assertThat(results.comparison().stringColumn("a"))
                .containsExactly("**11.50 ± 2.05**", "**11.38 ± 1.76**", "6.50 ± 1.97");
        assertThat(results.comparison("reward", "-cost").stringColumn("Cost").asList().stream()
                        .map(cell -> cell.startsWith("**")))
                .containsExactly(false, false, true);
    }

    @Test
    void eachSeedHasItsOwnGoalAndThoseThatMissItCount() {
        for (int slots : new int[] {1000, 100, 10_000}) {
            for (int seed = 0; seed < 3; seed++) {
                double optimum = List.of(2.0, 3.0, 9.0).get(seed);
                add("" + slots, "m", seed, new Outcome(Map.of("reward", Math.log10(slots), "optimum", optimum)));
            }
        }
        Table table = along("slots").slotsTo(0.9);

        assertThat(table.intColumn("reached")).containsExactly(2);
        assertThat(table.doubleColumn("fewest_slots")).containsExactly(100.0);
        assertThat(table.doubleColumn("median_slots")).containsExactly(1000.0);
        assertThat(table.doubleColumn("most_slots")).containsExactly(POSITIVE_INFINITY);
    }

    @Test
    void aSmoothedCurveSaysSoAndIsJudgedByTheBestMethodWhereThereIsNoOptimum() {
        var spiky = Curve.of(new double[] {1, 2, 3, 4, 5}, new double[] {0, 9, 0, 9, 12});
        add("a", "spiky", 1, new Outcome(Map.of("reward", 5.0), Map.of("reward", spiky)));
        add("a", "rule", 1, new Outcome(Map.of("reward", 10.0)));
        Results smooth = along("scenario").smoothed(3);

        assertThat(smooth.curves("reward").doubleColumn("mean")).containsExactly(0.0, 3.0, 6.0, 7.0, 12.0);
        assertThat(along("scenario").slotsTo(0.7).doubleColumn("median_slots")).containsExactly(2.0);
        assertThat(smooth.slotsTo(0.7).doubleColumn("median_slots")).containsExactly(4.0);
        assertThat(smooth.slotsTo(1, "spiky").doubleColumn("median_slots")).containsExactly(3.0);
        assertThat(smooth.slotsTo(0.7).name()).contains("70% of the best method", "smoothed over 3 points");
    }
}
