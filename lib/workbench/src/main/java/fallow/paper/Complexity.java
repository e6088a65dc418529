package fallow.paper;

import com.sun.management.ThreadMXBean;
import fallow.experiment.Budget;
import fallow.experiment.Host;
import fallow.experiment.Interval;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.learn.Learners;
import fallow.learn.value.QLearning;
import fallow.plot.Chart;
import fallow.sharing.Band;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.plotly.components.Figure;

/**
 * The measured cost of 10,000 training slots against one size, for the paper's section 4.3. Time is one thread's
 * processor time. Memory is what the run allocates beyond a run of {@code random}, which is what the learner holds,
 * since training allocates nothing.
 */
public record Complexity(String size, List<Cost> costs) {
    private static final int SLOTS = 10_000;
    private static final int SEEDS = 5;
    private static final int WARM_UP_SEEDS = 2;

    /** One learner at one value of the size, over five seeds. */
    public record Cost(String method, int value, Interval seconds, Interval megabytes) {}

    public Complexity {
        costs = List.copyOf(costs);
    }

    /** Runs the learners for each value on the band for that value. */
    public static Complexity measure(
            String size, List<Integer> values, IntFunction<Band> band, IntFunction<List<QLearning>> learners) {
        List<Cost> costs = new ArrayList<>();
        try (Progress bar = Host.current().progress("cost against " + size)) {
            // The first round is for the JIT: until it has met each shape, vectors are objects, and slow.
            for (int step = 0; step < 2 * values.size(); step++) {
                int value = values.get(step % values.size());
                double done = step / (2.0 * values.size());
                for (QLearning learner : learners.apply(value)) {
                    boolean counts = step >= values.size();
                    int seeds = counts ? SEEDS : WARM_UP_SEEDS;
                    Cost cost = cost(band.apply(value), learner, value, seeds, share -> bar.show(done));
                    if (counts) {
                        costs.add(cost);
                    }
                }
            }
        }
        return new Complexity(size, costs);
    }

    private static Cost cost(Band band, QLearning learner, int value, int seeds, Progress progress) {
        var thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        var budget =
                new Budget(Optional.of(SLOTS), Optional.of(1), Host.current().quick());
        learner.check(band, budget);
        double[] seconds = new double[seeds];
        double[] megabytes = new double[seeds];
        for (int i = 0; i < seeds; i++) {
            var run = new RunContext(i + 1L, budget, progress);
            long start = thread.getCurrentThreadAllocatedBytes();
            Learners.random().run(band, run);
            long bytes = thread.getCurrentThreadAllocatedBytes();
            long nanos = thread.getCurrentThreadCpuTime();
            learner.run(band, run);
            seconds[i] = (thread.getCurrentThreadCpuTime() - nanos) / 1e9;
            megabytes[i] = (thread.getCurrentThreadAllocatedBytes() - bytes - (bytes - start)) / 1e6;
        }
        return new Cost(learner.name(), value, Interval.of(seconds), Interval.of(megabytes));
    }

    public Figure time() {
        return figure("Time", "Processor time for 10,000 slots (s)", Cost::seconds);
    }

    public Figure memory() {
        return figure("Memory", "Memory of the learners (MB)", Cost::megabytes);
    }

    /** The exponents k of cost ∝ sizeᵏ, by least squares on the logarithms of the larger half of the sizes. */
    public static Table exponents(Complexity... measured) {
        var sizes = StringColumn.create("size");
        var methods = StringColumn.create("method");
        var time = DoubleColumn.create("time exponent");
        var memory = DoubleColumn.create("memory exponent");
        for (Complexity each : measured) {
            for (String method : each.methods()) {
                sizes.append(each.size);
                methods.append(method);
                time.append(exponent(each.of(method), cost -> cost.seconds.mean()));
                memory.append(exponent(each.of(method), cost -> cost.megabytes.mean()));
            }
        }
        return Table.create("How cost grows", sizes, methods, time, memory);
    }

    private static double exponent(List<Cost> costs, ToDoubleFunction<Cost> amount) {
        var fit = new SimpleRegression();
        costs.stream()
                .skip((costs.size() - 1) / 2)
                .forEach(cost -> fit.addData(Math.log(cost.value), Math.log(amount.applyAsDouble(cost))));
        return Math.round(100 * fit.getSlope()) / 100.0;
    }

    private Figure figure(String title, String axis, Function<Cost, Interval> amount) {
        Chart chart = Chart.of(title + " against " + size)
                .x(StringUtils.capitalize(size))
                .y(axis)
                .logX()
                .logY();
        chart.xTicks(costs.stream().mapToDouble(Cost::value).distinct().toArray());
        for (String method : methods()) {
            List<Interval> amounts = of(method).stream().map(amount).toList();
            chart.line(
                            method,
                            of(method).stream().mapToDouble(Cost::value).toArray(),
                            amounts.stream().mapToDouble(Interval::mean).toArray())
                    .markers()
                    .interval(
                            amounts.stream()
                                    .mapToDouble(each -> Math.max(each.low(), each.mean() / 10))
                                    .toArray(),
                            amounts.stream().mapToDouble(Interval::high).toArray());
        }
        return chart.figure();
    }

    private List<String> methods() {
        return costs.stream().map(Cost::method).distinct().toList();
    }

    private List<Cost> of(String method) {
        return costs.stream().filter(cost -> cost.method.equals(method)).toList();
    }
}
