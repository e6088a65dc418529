package fallow.paper;

import fallow.experiment.Interval;
import fallow.experiment.Results;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/** The paper's claims, each as a number that is paired by seed and a rule that its 95% interval must meet. */
public final class Claims {
    private static final List<String> LEARNERS = List.of("dqn", "drqn");
    /** How near two results must be, in percent, to count as alike. */
    private static final double ALIKE_PERCENT = 5;

    private final Table table = Table.create(
            "The paper's claims, with means ± 95% intervals",
            Stream.of("claim", "what is measured", "dqn", "drqn", "holds").map(StringColumn::create));

    private Claims() {}

    /** From the results of {@link Paper#methods} on the paper's five experiments. */
    public static Table check(Results single, Results multiple, Results table3, Results tables4And5, Results table6) {
        var claims = new Claims();
        claims.gainOverAloha("One user: about 10% more reward than OMC-ALOHA", single, 10);
        claims.gainOverAloha("Four users: about 30% more reward than OMC-ALOHA", multiple, 30);
        claims.add(
                "One user: learning is as good as greedy",
                "% more reward; within ±5",
                method -> percentOver(single, method, "greedy", "reward"),
                Claims::alike);
        claims.add(
                "Four users: learning beats greedy",
                "more reward; above 0",
                method -> paired(multiple, method, "greedy", "reward", (ours, other) -> ours - other),
                gap -> gap.low() > 0);
        claims.add(
                "Four users: OMC-ALOHA's throughput is close to the learners'",
                "% more throughput; within ±5",
                method -> percentOver(multiple, method, "aloha", "throughput"),
                Claims::alike);
        claims.betweenLearners(
                "One user: DQN and DRQN end alike",
                "% more reward than dqn; within ±5",
                percentOver(single, "drqn", "dqn", "reward"),
                Claims::alike);
        claims.betweenLearners(
                "Four users: DQN and DRQN end alike",
                "% more reward than dqn; within ±5",
                percentOver(multiple, "drqn", "dqn", "reward"),
                Claims::alike);
        claims.betweenLearners(
                "Four users: DRQN learns more slowly",
                "more reward than dqn in the first half of training; below 0",
                earlyLead(multiple),
                lead -> lead.high() < 0);
        claims.add(
                "With C = 300 the user falls silent",
                "% of slots with a success; below 5",
                method -> percent(table3.where("collisionPenalty", 300).values(method, "throughput")),
                share -> share.high() < ALIKE_PERCENT);
        claims.add(
                "With C₂ = 3 learning has no advantage over random and greedy",
                "more reward than the better one; not above 0",
                method -> leadOverBaselines(List.of(tables4And5.where("successBonus", 3)), method),
                lead -> lead.low() <= 0);
        claims.betweenLearners(
                "DRQN users never collide with each other (C₂ = 30)",
                "% of slots; below 0.1",
                percent(tables4And5.where("successBonus", 30).values("drqn", "su_collision")),
                share -> share.mean() < 0.1);
        claims.add(
                "Learning beats random and greedy at every active rate",
                "least lead over the better one; above 0",
                method -> leadOverBaselines(
                        Stream.of(1, 0.5, 0.2)
                                .map(rate -> table6.where("activeRate", rate))
                                .toList(),
                        method),
                lead -> lead.low() > 0);
        return claims.table;
    }

    /** Each method's reward as a percentage above OMC-ALOHA's, beside what the optimum would give. */
    public static Table gainsOverAloha(Results results) {
        List<String> methods = results.methods().stream()
                .filter(method -> !method.equals("aloha"))
                .toList();
        Interval best =
                pairs(results.values("aloha", "optimum"), results.values("aloha", "reward"), Claims::percentOver);
        return Table.create(
                "Reward above OMC-ALOHA's in %, paired by seed, mean ± 95% interval",
                StringColumn.create("method", methods).append("exact optimum"),
                StringColumn.create(
                                "gain (%)",
                                methods.stream()
                                        .map(method -> percentOver(results, method, "aloha", "reward")
                                                .format(1)))
                        .append(best.format(1)));
    }

    private void gainOverAloha(String claim, Results results, double percent) {
        add(
                claim,
                "% more reward; interval above 0 and up to at least " + (int) percent,
                method -> percentOver(results, method, "aloha", "reward"),
                gain -> gain.low() > 0 && gain.high() >= percent);
    }

    private void add(String claim, String measure, Function<String, Interval> value, Predicate<Interval> holds) {
        List<Interval> values = LEARNERS.stream().map(value).toList();
        List<String> holding = LEARNERS.stream()
                .filter(method -> holds.test(value.apply(method)))
                .toList();
        String verdict =
                holding.isEmpty() ? "no" : holding.equals(LEARNERS) ? "yes" : "for " + holding.get(0) + " only";
        row(claim, measure, values.get(0).format(1), values.get(1).format(1), verdict);
    }

    private void betweenLearners(String claim, String measure, Interval value, Predicate<Interval> holds) {
        row(claim, measure, "", value.format(1), holds.test(value) ? "yes" : "no");
    }

    private void row(String... cells) {
        for (int column = 0; column < cells.length; column++) {
            table.stringColumn(column).append(cells[column]);
        }
    }

    private static boolean alike(Interval percent) {
        return Math.abs(percent.mean()) <= ALIKE_PERCENT;
    }

    private static Interval earlyLead(Results results) {
        Function<String, double[]> early = method -> results.only(method).runs().stream()
                .map(run -> Objects.requireNonNull(run.outcome().curves().get("reward"))
                        .y())
                .mapToDouble(curve -> curve.stream()
                        .limit(curve.size() / 2)
                        .mapToDouble(y -> y)
                        .average()
                        .orElse(0))
                .toArray();
        return pairs(early.apply("drqn"), early.apply("dqn"), (ours, other) -> ours - other);
    }

    private static Interval leadOverBaselines(List<Results> points, String method) {
        return points.stream()
                .flatMap(point -> Stream.of("random", "greedy")
                        .map(baseline -> paired(point, method, baseline, "reward", (ours, other) -> ours - other)))
                .min(Comparator.comparingDouble(Interval::mean))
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
