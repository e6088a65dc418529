package fallow.paper;

import fallow.experiment.Interval;
import fallow.experiment.Results;
import fallow.input.Require;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/** The paper's claims, each as a number that is paired by seed and a range that it should lie in. */
public final class Claims {
    private static final int ONE_USER_GAIN_PERCENT = 10;
    private static final int FOUR_USERS_GAIN_PERCENT = 30;
    private static final Range ALIKE = new Range(-5, 5);
    private static final Range ABOVE_ZERO = new Range(0, Double.POSITIVE_INFINITY);

    /** From the worst to the best. The marks tell them apart at a glance, and a page colours them. */
    enum Verdict {
        NO("✗ no"),
        UNDECIDED("? undecided"),
        YES("✓ yes");

        private final String label;

        Verdict(String label) {
            this.label = label;
        }
    }

    /** A claim holds if the whole 95% interval is inside, fails if none of it is, and is otherwise undecided. */
    record Range(double least, double most) {
        static Range upTo(double most) {
            return new Range(Double.NEGATIVE_INFINITY, most);
        }

        /** What "about" is taken to mean: within half of the value. */
        static Range about(double value) {
            return new Range(value / 2, 1.5 * value);
        }

        Verdict verdict(Interval measured) {
            if (measured.low() >= least && measured.high() <= most) {
                return Verdict.YES;
            }
            return measured.high() < least || measured.low() > most ? Verdict.NO : Verdict.UNDECIDED;
        }

        @Override
        public String toString() {
            if (Double.isInfinite(least)) {
                return "at most " + Require.plain(most);
            }
            return Double.isInfinite(most)
                    ? "at least " + Require.plain(least)
                    : Require.plain(least) + " to " + Require.plain(most);
        }
    }

    private final Table table =
            Table.create(Stream.of("holds", "claim", "what is measured", "should be", "dqn", "drqn", "seeds")
                    .map(StringColumn::create));

    private Claims() {}

    /** From the results of {@link Paper#methods} on the paper's five experiments. The table's name counts the verdicts. */
    public static Table check(Results single, Results multiple, Results table3, Results tables4And5, Results table6) {
        return check(single, multiple, table3, tables4And5, table6, tables4And5.where("successBonus", 30));
    }

    /**
     * The same, with more seeds for one point of Tables 4 and 5.
     *
     * @param layout {@code drqn} on {@link Paper#layout}, whose users collide so seldom that a few seeds may not decide
     */
    public static Table check(
            Results single, Results multiple, Results table3, Results tables4And5, Results table6, Results layout) {
        var claims = new Claims();
        claims.gainOverAloha("One user: about 10% more reward than OMC-ALOHA", single, ONE_USER_GAIN_PERCENT);
        claims.gainOverAloha("Four users: about 30% more reward than OMC-ALOHA", multiple, FOUR_USERS_GAIN_PERCENT);
        claims.add(
                "One user: learning is as good as greedy",
                "% more reward",
                method -> percentOver(single, method, "greedy", "reward"),
                ALIKE);
        claims.add(
                "Four users: learning beats greedy",
                "more reward",
                method -> paired(multiple, method, "greedy", "reward", (ours, other) -> ours - other),
                ABOVE_ZERO);
        claims.add(
                "Four users: OMC-ALOHA's throughput is close to the learners'",
                "% more throughput",
                method -> percentOver(multiple, method, "aloha", "throughput"),
                ALIKE);
        claims.ofDrqn(
                "One user: DQN and DRQN end alike",
                "% more reward than dqn",
                percentOver(single, "drqn", "dqn", "reward"),
                ALIKE);
        claims.ofDrqn(
                "Four users: DQN and DRQN end alike",
                "% more reward than dqn",
                percentOver(multiple, "drqn", "dqn", "reward"),
                ALIKE);
        claims.drqnIsSlower("One user: DRQN learns more slowly", single);
        claims.drqnIsSlower("Four users: DRQN learns more slowly", multiple);
        claims.add(
                "With C = 300 the user falls silent",
                "% of slots with a success",
                method -> percent(table3.where("collisionPenalty", 300).values(method, "throughput")),
                Range.upTo(5));
        claims.add(
                "With C₂ = 3 learning has no advantage over random and greedy",
                "more reward than the better of those",
                method -> leadOverBaselines(List.of(tables4And5.where("successBonus", 3)), method),
                Range.upTo(0));
        claims.ofDrqn(
                "DRQN users never collide with each other (C₂ = 30)",
                "% of slots",
                percent(layout.values("drqn", "su_collision")),
                Range.upTo(0.1));
        claims.add(
                "Learning beats random and greedy at every active rate",
                "least lead in reward",
                method -> leadOverBaselines(
                        Stream.of(1, 0.5, 0.2)
                                .map(rate -> table6.where("activeRate", rate))
                                .toList(),
                        method),
                ABOVE_ZERO);
        return claims.table.setName("Of these " + claims.table.rowCount() + " claims, " + claims.tally());
    }

    /**
     * Each method's reward as a percentage above OMC-ALOHA's, beside what the optimum would give. On the paper's own
     * bands, the published gain and a verdict stand beside its two learners.
     */
    public static Table gainsOverAloha(Results results) {
        List<String> methods = results.methods().stream()
                .filter(method -> !method.equals("aloha"))
                .toList();
        Interval best =
                pairs(results.values("aloha", "optimum"), results.values("aloha", "reward"), Claims::percentOver);
        Table gains = Table.create(
                "Reward above OMC-ALOHA's in %, paired by seed, mean ± 95% interval",
                StringColumn.create("method", methods).append("exact optimum"),
                StringColumn.create(
                                "gain (%)",
                                methods.stream()
                                        .map(method -> percentOver(results, method, "aloha", "reward")
                                                .format(1)))
                        .append(best.format(1)));
        if (Paper.cameFrom(results, Paper.singleUser())) {
            addPublishedGain(gains, results, ONE_USER_GAIN_PERCENT);
        } else if (Paper.cameFrom(results, Paper.multipleUsers())) {
            addPublishedGain(gains, results, FOUR_USERS_GAIN_PERCENT);
        }
        return best.count() == 0 ? gains.first(methods.size()) : gains;
    }

    private static void addPublishedGain(Table gains, Results results, int percent) {
        var published = StringColumn.create("published (%)");
        var holds = StringColumn.create("within " + Range.about(percent));
        for (String method : gains.stringColumn("method")) {
            boolean claimed = method.equals("dqn") || method.equals("drqn");
            published.append(claimed ? "about " + percent : "");
            holds.append(
                    claimed ? Range.about(percent).verdict(percentOver(results, method, "aloha", "reward")).label : "");
        }
        gains.addColumns(published, holds);
    }

    private void gainOverAloha(String claim, Results results, double percent) {
        add(claim, "% more reward", method -> percentOver(results, method, "aloha", "reward"), Range.about(percent));
    }

    private void drqnIsSlower(String claim, Results results) {
        Interval lead = pairs(earlyReward(results, "drqn"), earlyReward(results, "dqn"), (ours, other) -> ours - other);
        ofDrqn(claim, "more reward than dqn in the first half of training", lead, Range.upTo(0));
    }

    /** A claim about learning must hold for both learners, so it gets the worse verdict. */
    private void add(String claim, String measure, Function<String, Interval> value, Range range) {
        Interval dqn = value.apply("dqn");
        Interval drqn = value.apply("drqn");
        row(Collections.min(List.of(range.verdict(dqn), range.verdict(drqn))), claim, measure, range, dqn, drqn);
    }

    private void ofDrqn(String claim, String measure, Interval value, Range range) {
        row(range.verdict(value), claim, measure, range, Interval.of(), value);
    }

    private void row(Verdict verdict, String claim, String measure, Range range, Interval dqn, Interval drqn) {
        List<String> cells = List.of(
                verdict.label, claim, measure, range.toString(), text(dqn), text(drqn), String.valueOf(drqn.count()));
        for (int column = 0; column < cells.size(); column++) {
            table.stringColumn(column).append(cells.get(column));
        }
    }

    private static String text(Interval value) {
        return value.format(value.halfWidth() < 0.5 ? 2 : 1);
    }

    private String tally() {
        return count(Verdict.YES, "holds", "hold") + ", " + count(Verdict.NO, "fails", "fail") + " and "
                + count(Verdict.UNDECIDED, "is undecided", "are undecided");
    }

    private String count(Verdict verdict, String one, String several) {
        int count = table.stringColumn("holds").countOccurrences(verdict.label);
        return count + " " + (count == 1 ? one : several);
    }

    /** For each seed, the mean reward over the first half of training. */
    private static double[] earlyReward(Results results, String method) {
        return results.only(method).runs().stream()
                .map(run -> Objects.requireNonNull(run.outcome().curves().get("reward"))
                        .y())
                .mapToDouble(curve -> curve.stream()
                        .limit(curve.size() / 2)
                        .mapToDouble(y -> y)
                        .average()
                        .orElse(Double.NaN))
                .toArray();
    }

    /** The least lead at any point. A sure loss comes first, since it settles the claim whatever the others are. */
    private static Interval leadOverBaselines(List<Results> points, String method) {
        return points.stream()
                .flatMap(point -> Stream.of("random", "greedy")
                        .map(baseline -> paired(point, method, baseline, "reward", (ours, other) -> ours - other)))
                .min(Comparator.comparing((Interval lead) -> lead.high() >= 0).thenComparingDouble(Interval::low))
                .orElseThrow();
    }

    private static Interval percent(double[] shares) {
        return Interval.of(Arrays.stream(shares).map(share -> 100 * share).toArray());
    }

    private static Interval percentOver(Results results, String method, String other, String metric) {
        return paired(results, method, other, metric, Claims::percentOver);
    }

    private static double percentOver(double ours, double other) {
        return 100 * (ours - other) / Math.abs(other);
    }

    private static Interval paired(
            Results results, String method, String other, String metric, DoubleBinaryOperator compare) {
        return pairs(results.values(method, metric), results.values(other, metric), compare);
    }

    private static Interval pairs(double[] ours, double[] others, DoubleBinaryOperator compare) {
        return Interval.of(IntStream.range(0, ours.length)
                .mapToDouble(seed -> compare.applyAsDouble(ours[seed], others[seed]))
                .toArray());
    }
}
