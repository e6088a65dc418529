package fallow.bench;

import com.sun.management.ThreadMXBean;
import fallow.access.Access;
import fallow.access.Contention;
import fallow.experiment.Budget;
import fallow.experiment.Method;
import fallow.experiment.Outcome;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.experiment.Scenario;
import fallow.hetnet.Association;
import fallow.hetnet.Hetnet;
import fallow.learn.Strategy;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;

/** One seed of random access and of the three-tier network with defaults, and with ten times the users. */
final class AccessSuite implements Suite {
    private static final Budget WARM_UP = new Budget(Optional.empty(), Optional.empty(), true);

    @Override
    public String name() {
        return "access";
    }

    @Override
    public void run(Bench bench) {
        bench.table(
                "Random access: one seed on one core",
                "Method",
                "Users",
                "Channels",
                "CPU seconds",
                "MB allocated",
                "Throughput");
        for (Access method : List.of(Access.aloha(), Access.dqsa())) {
            method.run(Contention.of(4, 1), new RunContext(1, WARM_UP, Progress.NONE));
            for (Contention net :
                    List.of(Contention.of(4, 1), Contention.of(40, 1), Contention.of(24, 6), Contention.of(40, 10))) {
                time(bench, method, net, net.users(), net.channels());
            }
        }
        bench.table(
                "Three-tier network: one seed on one core",
                "Method",
                "Users",
                "Channels",
                "CPU seconds",
                "MB allocated",
                "Utility");
        Hetnet usual = Hetnet.threeTier();
        for (Strategy method :
                List.of(Association.maxRsrp(), Association.central(), Association.ddqn(), Association.team())) {
            method.run(usual, new RunContext(1, WARM_UP, Progress.NONE));
            for (Hetnet net : List.of(usual, usual.users(120), usual.users(300))) {
                time(bench, method, net, net.users(), net.channels());
            }
        }
    }

    private static <S extends Scenario> void time(Bench bench, Method<S> method, S net, int users, int channels) {
        var thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long bytes = thread.getCurrentThreadAllocatedBytes();
        long nanos = thread.getCurrentThreadCpuTime();
        Outcome outcome = method.run(net, RunContext.of(1));
        bench.row(
                method.name(),
                users,
                channels,
                (thread.getCurrentThreadCpuTime() - nanos) / 1e9,
                (thread.getCurrentThreadAllocatedBytes() - bytes) / 1e6,
                outcome.metric(net.kind().metrics().get(0)));
    }
}
