package fallow.bench;

import static fallow.sharing.Methods.aloha;
import static fallow.sharing.Methods.dqn;
import static fallow.sharing.Methods.drqn;
import static fallow.sharing.Methods.greedy;
import static fallow.sharing.Methods.myopic;
import static fallow.sharing.Methods.random;
import static fallow.sharing.Methods.team;

import com.sun.management.ThreadMXBean;
import fallow.experiment.Budget;
import fallow.experiment.Experiment;
import fallow.experiment.Progress;
import fallow.experiment.Results;
import fallow.experiment.RunContext;
import fallow.learn.Strategy;
import fallow.learn.value.QLearning;
import fallow.notebook.Views;
import fallow.paper.Paper;
import fallow.plot.Plots;
import fallow.sharing.Band;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Everything around training, and sizes that nothing was tuned to. */
final class WideSuite implements Suite {
    private static final Band FOUR = Paper.multipleUsers();
    private static final Band LARGE = Band.markov(150).users(40).activeRate(0.3).powersMw(1, 10, 100);

    @Override
    public String name() {
        return "wide";
    }

    @Override
    public void run(Bench bench) {
        baselines(bench);
        learners(bench);
        bench.table("The exact optimum", "Channels", "Users", "Power levels", "Milliseconds");
        for (Band band :
                List.of(FOUR, FOUR.set("channels", 3).users(6), FOUR.users(8), FOUR.set("channels", 150), LARGE)) {
            double seconds = Bench.steadySeconds(3, () -> band.optimum(1));
            String levels = band.powersMw().size() + (Double.isNaN(band.optimum(1)) ? " (refused as too large)" : "");
            bench.row(band.channelCount(), band.userCount(), levels, 1e3 * seconds);
        }
        results(bench);
    }

    private static void baselines(Bench bench) {
        bench.table(
                "Baselines: million user-slots a second on one core", "Band", "random", "greedy", "aloha", "myopic");
        for (Band band :
                List.of(Paper.singleUser(), FOUR, LARGE, FOUR.rayleighFading().sensingErrors(0.1, 0.1))) {
            int slots = 2_000_000 / band.userCount();
            Stream<Double> rates = Stream.of(random(), greedy(), aloha(), myopic())
                    .map(method -> 2 / Bench.steadySeconds(3, () -> run(method, band, slots, 1)));
            String name = size(band) + (band.sensing().miss() > 0 ? ", fading and sensing errors" : "");
            bench.row(Stream.concat(Stream.of(name), rates).toArray());
        }
    }

    private static void learners(Bench bench) {
        bench.table(
                "Learners on one core",
                "Method",
                "Band",
                "Training slots",
                "Evaluation slots",
                "Seconds",
                "MB allocated");
        for (QLearning learner : List.of(dqn(), drqn(), team())) {
            run(learner, FOUR, 50_000, 1000);
            run(learner, Paper.singleUser(), 200_000, 50_000);
            learner(bench, learner, Paper.singleUser(), 200_000, 50_000);
            learner(bench, learner, FOUR, 200_000, 50_000);
        }
        learner(bench, dqn(), Paper.singleUser(), 2_000_000, 50_000);
        learner(bench, dqn(), Paper.singleUser(), 0, 2_000_000);
        learner(bench, dqn().hidden(17).named("dqn, 17 wide"), Paper.singleUser(), 200_000, 50_000);
        learner(bench, dqn().hidden(200).named("dqn, 200 wide"), Paper.singleUser(), 200_000, 50_000);
        learner(bench, drqn().hidden(17).named("drqn, 17 wide"), Paper.singleUser(), 200_000, 50_000);
        learner(bench, drqn().hidden(200).named("drqn, 200 wide"), Paper.singleUser(), 20_000, 5000);
        learner(bench, dqn(), LARGE, 10_000, 2500);
    }

    private static void learner(Bench bench, QLearning learner, Band band, int slots, int evaluationSlots) {
        var thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        run(learner, band, Math.min(slots, 3000), 1000);
        long bytes = thread.getCurrentThreadAllocatedBytes();
        double seconds = Bench.seconds(() -> run(learner, band, slots, evaluationSlots));
        double megabytes = (thread.getCurrentThreadAllocatedBytes() - bytes) / 1e6;
        bench.row(learner.name(), size(band), slots, evaluationSlots, seconds, megabytes);
    }

    private static void results(Bench bench) {
        bench.table(
                "Sweeps of 1,000-slot runs, and their results: milliseconds",
                "Runs",
                "Sweep, all cores",
                "summary()",
                "Figure with its still");
        for (int points : new int[] {10, 1000}) {
            var sweep = Experiment.on(FOUR)
                    .slots(1000)
                    .evalSlots(1000)
                    .vary(
                            "activeRate",
                            DoubleStream.iterate(1, k -> k + 1)
                                    .limit(points)
                                    .map(k -> k / points)
                                    .toArray());
            Results results = sweep.run(aloha(), greedy());
            bench.row(
                    results.runs().size(),
                    1e3 * Bench.seconds(() -> sweep.run(aloha(), greedy())),
                    1e3 * Bench.steadySeconds(3, results::summary),
                    1e3 * Bench.steadySeconds(3, () -> Views.of(Plots.sweep(results))));
        }
    }

    private static void run(Strategy method, Band band, int slots, int evaluationSlots) {
        var budget = new Budget(Optional.of(slots), Optional.of(evaluationSlots), false);
        method.run(band, new RunContext(1, budget, Progress.NONE));
    }

    private static String size(Band band) {
        return "M = " + band.channelCount() + ", N = " + band.userCount();
    }
}
