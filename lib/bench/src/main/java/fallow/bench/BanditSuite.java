package fallow.bench;

import fallow.experiment.Budget;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.learn.Strategy;
import fallow.sharing.Band;
import fallow.sharing.MarkovChannel;
import fallow.sharing.Methods;
import fallow.sharing.Reward;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The bandit rules on the run for which SMPyBandits' speed is stated, and on one with ten times the channels. */
final class BanditSuite implements Suite {
    private static final int SLOTS = 5000;
    private static final int SEEDS = 200;
    private static final Budget ONLINE = new Budget(Optional.of(SLOTS), Optional.of(0), false);

    /** @param statedRate SMPyBandits' user-slots a second on nine channels, at commit 012fc13 and without Numba */
    private record Case(Strategy method, int users, double statedRate) {}

    @Override
    public String name() {
        return "bandits";
    }

    @Override
    public void run(Bench bench) {
        bench.table(
                "Bandits: runs of 5,000 slots on one core",
                "Method",
                "Users",
                "Channels",
                "Regret",
                "User-slots a CPU second",
                "Times SMPyBandits' stated rate");
        for (Case each : List.of(
                new Case(Methods.ucb(), 1, 98_000),
                new Case(Methods.thompson(), 1, 84_000),
                new Case(Methods.mctopm(), 3, 6000),
                new Case(Methods.mctopm(), 6, 7000))) {
            meanRegret(each.method, arms(9).users(each.users), SEEDS);
            time(bench, each, 9, SEEDS, each.statedRate);
            time(bench, each, 90, SEEDS / 10, Double.NaN);
        }
    }

    /** Idle probabilities that are evenly spread between 0 and 1. */
    private static Band arms(int count) {
        return Band.of(IntStream.rangeClosed(1, count)
                        .mapToObj(arm -> new MarkovChannel(arm / (count + 1.0), 1 - arm / (count + 1.0)))
                        .toList())
                .ownChannelSensing()
                .reward(Reward.ack());
    }

    private static void time(Bench bench, Case each, int channels, int seeds, double statedRate) {
        Band band = arms(channels).users(each.users);
        var thread = ManagementFactory.getThreadMXBean();
        long nanos = thread.getCurrentThreadCpuTime();
        double regret = meanRegret(each.method, band, seeds);
        double rate = 1e9 * seeds * SLOTS * each.users / (thread.getCurrentThreadCpuTime() - nanos);
        bench.row(each.method.name(), each.users, channels, regret, rate, rate / statedRate);
    }

    private static double meanRegret(Strategy method, Band band, int seeds) {
        return IntStream.rangeClosed(1, seeds)
                .mapToDouble(seed -> method.run(band, new RunContext(seed, ONLINE, Progress.NONE))
                        .metric("regret"))
                .average()
                .orElseThrow();
    }
}
