package fallow.paper;

import fallow.experiment.Interval;
import fallow.experiment.Results;
import fallow.input.Require;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/** The paper's claims, each as a number that is paired by seed and a range that it should lie in. */
public final class Claims {
    private static final List<String> LEARNERS = List.of("dqn", "drqn");
    private static final Range ALIKE = new Range(-5, 5);
    private static final Range ABOVE_ZERO = new Range(0, Double.POSITIVE_INFINITY);

    /** A claim holds if the whole 95% interval is inside, fails if none of it is, and is otherwise undecided. */
    record Range(double least, double most) {
        static Range upTo(double most) {
            return new Range(Double.NEGATIVE_INFINITY, most);
        }

        String verdict(Interval measured) {
            if (measured.low() >= least && measured.high() <= most) {
                return "yes";
            }
            return measured.high() < least || measured.low() > most ? "no" : "undecided";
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

    private final Table table = Table.create(
            "The paper's claims, with means ± 95% intervals",
            Stream.of("claim", "what is measured", "should be", "dqn", "drqn", "holds")
                    .map(StringColumn::create));

    private Claims() {}

    /** From the results of {@link Paper#methods} on the paper's five experiments. */
    public static Table check(Results single, Results multiple, Results table3, Results tables4And5, Results table6) {
        var claims = new Claims();
        claims.gainOverAloha("One user: about 10% more reward than OMC-ALOHA", single, 10);
        claims.gainOverAloha("Four users: about 30% more reward than OMC-ALOHA", multiple, 30);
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
        claims.betweenLearners(
                "One user: DQN and DRQN end alike",
                "% more reward than dqn",
                percentOver(single, "drqn", "dqn", "reward"),
                ALIKE);
        claims.betweenLearners(
                "Four users: DQN and DRQN end alike",
                "% more reward than dqn",
                percentOver(multiple, "drqn", "dqn", "reward"),
                ALIKE);
        claims.betweenLearners(
                "Four users: DRQN learns more slowly",
                "more reward than dqn in the first half of training",
                earlyLead(multiple),
                Range.upTo(0));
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
        claims.betweenLearners(
                "DRQN users never collide with each other (C₂ = 30)",
                "% of slots",
                percent(tables4And5.where("successBonus", 30).values("drqn", "su_collision")),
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
                "% more reward",
                method -> percentOver(results, method, "aloha", "reward"),
                new Range(percent / 2, 1.5 * percent));
    }

    private void add(String claim, String measure, Function<String, Interval> value, Range range) {
        List<Interval> values = LEARNERS.stream().map(value).toList();
        String verdict = values.stream().map(range::verdict).distinct().collect(Collectors.joining(" / "));
        row(
                claim,
                measure,
                range.toString(),
                values.get(0).format(1),
                values.get(1).format(1),
                verdict);
    }

    private void betweenLearners(String claim, String measure, Interval value, Range range) {
        row(claim, measure, range.toString(), "", value.format(1), range.verdict(value));
    }

    private void row(String... cells) {
        for (int column = 0; column < cells.length; column++) {
            table.stringColumn(column).append(cells[column]);
        }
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
                .min(Comparator.comparingDouble(Interval::low))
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
