package fallow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import fallow.experiment.Budget;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.input.Settings;
import fallow.sensing.Energies;
import fallow.sensing.FusionModel;
import fallow.sensing.FusionRule;
import fallow.sensing.FusionRules;
import fallow.sensing.SensorNetwork;
import fallow.sharing.Band;
import fallow.sharing.Methods;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/**
 * Where the compiler loses track of a vector, it makes an object at every turn of a kernel's loop, which is ten
 * times slower. Unlike time, the bytes made show that on any machine.
 */
class AllocationTest {
    private static final int ROUNDS = 4;

    @Test
    void vectorsAreNoObjectsOnJdk17() throws IOException, InterruptedException {
        String home =
                Runtime.version().feature() == 17 ? System.getProperty("java.home") : System.getenv("JAVA17_HOME");
        assumeTrue(home != null, "JAVA17_HOME does not name a JDK 17");
        assertThat(checkedOutput(home)).contains("Java 17");
    }

    @Test
    void vectorsAreNoObjectsOnThisJdk() throws IOException, InterruptedException {
        assertThat(checkedOutput(System.getProperty("java.home"))).contains("ppo of 64");
    }

    private static String checkedOutput(String home) throws IOException, InterruptedException {
        Process check = new ProcessBuilder(
                        Path.of(home, "bin", "java").toString(),
                        "@" + Path.of(System.getProperty("fallow.home"), "jvm.options"),
                        // Waiting for the compiler makes the counts the same on a busy machine.
                        "-Xbatch",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Workloads.class.getName())
                .redirectErrorStream(true)
                .start();
        String output = new String(check.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(check.waitFor()).as(output).isZero();
        return output;
    }

    /** Runs in its own JVM, whose compiler has seen no other test. */
    public static final class Workloads {
        private static boolean failed;

        public static void main(String[] arguments) {
            System.out.println("Java " + Runtime.version().feature());
            var network =
                    SensorNetwork.line(500).sensors(SensorNetwork.grid(4, 4000)).powerMw(400);
            Energies energies =
                    network.trainReports(2048).training(RunContext.of(2)).energies();
            for (FusionRule rule : List.of(FusionRules.svmRbf(), FusionRules.knn())) {
                FusionModel model = rule.train(network, 1);
                check(rule.name() + ", bytes a report", 200, energies.count(), () -> model.scores(energies));
            }
            check(
                    "gmm's training, bytes a report",
                    8000,
                    network.trainReports(),
                    () -> FusionRules.gmm().train(network, 1));

            // JDK 17 makes an object of each mask that it turns into bits, which is no fault of a kernel.
            long limit = Runtime.version().feature() == 17 ? 8000 : 400;
            int slots = 20_000;
            var run = new RunContext(1, new Budget(Optional.of(slots), Optional.of(1), false), Progress.NONE);
            for (var learner : List.of(Methods.dqn(), Methods.drqn(), Methods.ppo())) {
                // Wider layers have kernels of their own.
                for (int hidden : new int[] {32, 64}) {
                    var sized = Settings.with(learner, "hidden", hidden);
                    check(
                            learner.name() + " of " + hidden + ", bytes a slot",
                            limit,
                            slots,
                            () -> sized.run(Band.markov(8), run));
                }
            }
            System.exit(failed ? 1 : 0);
        }

        /** The last round counts, when the compiler has had the kernels. */
        private static void check(String what, long limit, int units, Runnable work) {
            var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            long bytes = 0;
            for (int round = 0; round < ROUNDS; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                work.run();
                bytes = (threads.getCurrentThreadAllocatedBytes() - before) / units;
            }
            System.out.println(what + ": " + bytes + ", of at most " + limit);
            failed |= bytes > limit;
        }
    }
}
