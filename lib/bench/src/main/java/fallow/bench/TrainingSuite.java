package fallow.bench;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The spectrum-sharing jobs through the command line, beside one compiled JAX loop of the same work. */
final class TrainingSuite implements Suite {
    private static final String SAME_WORK =
            "--slots 200704 --eval-slots 20000 --set hidden=64 --set gamma=0.9 --set learningRate=0.001";
    private static final String REPLAY = " --set memory=10000 --set targetEverySlots=1024";

    /**
     * One comparison.
     *
     * @param runsPerCore how many runs are timed, after one that warms the JIT up
     * @param jaxBatches the numbers of seeds that JAX tries at once; its best counts
     */
    private record Job(String scenario, String method, int updates, int runsPerCore, List<Integer> jaxBatches) {
        String schedule() {
            return switch (method) {
                case "dqn" -> "--set batch=32 --set updateEverySlots=4" + REPLAY;
                case "drqn" -> "--set batch=16 --set sequenceLength=8 --set updateEverySlots=16" + REPLAY;
                default -> "--set rolloutSlots=512 --set epochs=4 --set batch=128 --set lambda=0.8 --set entropy=0.01";
            };
        }

        @Override
        public String toString() {
            return scenario + " " + method;
        }
    }

    private record Timing(double secondsPerRun, double reward, int seeds, double commandSeconds) {
        static final Timing NONE = new Timing(Double.NaN, Double.NaN, 0, Double.NaN);
    }

    private static final List<Job> JOBS = List.of(
            new Job("single-user", "dqn", 49_920, 5, List.of(1, 16)),
            new Job("four-users", "dqn", 49_920, 3, List.of(1, 4)),
            new Job("single-user", "drqn", 12_480, 3, List.of(1, 4)),
            new Job("four-users", "drqn", 12_480, 1, List.of(1, 2)),
            new Job("single-user", "ppo", 6_272, 5, List.of(1, 8)),
            new Job("four-users", "ppo", 6_272, 5, List.of(1, 4)));

    @Override
    public String name() {
        return "training";
    }

    @Override
    public void run(Bench bench) {
        List<Object[]> firstResults = new ArrayList<>();
        bench.fallow("0,1", List.of("--version"));
        bench.table(
                "Training: seconds per run in the steady state",
                "Job",
                "Cores",
                "Fallow",
                "JAX",
                "Ratio",
                "JAX's best batch of seeds",
                "Reward: Fallow",
                "Reward: JAX");
        for (Job job : JOBS) {
            Timing oneCore = fallow(bench, job, 1);
            List<Timing> tried = bench.peers()
                    ? job.jaxBatches.stream()
                            .map(seeds -> jax(bench, job, "0", seeds))
                            .toList()
                    : List.of(Timing.NONE);
            Timing best = tried.stream()
                    .min(Comparator.comparingDouble(Timing::secondsPerRun))
                    .orElseThrow();
            compare(bench, job, 1, oneCore, best);
            compare(bench, job, 2, fallow(bench, job, 2), bench.peers() ? jaxPerCore(bench, job, best.seeds) : best);
            double ours = bench.fallow("0,1", arguments(bench, job, 1, 1)).seconds();
            double theirs = bench.peers() ? jax(bench, job, "0,1", 1).commandSeconds : Double.NaN;
            firstResults.add(new Object[] {job, ours, theirs, theirs / ours});
        }
        bench.table(
                "From the command to the result of one seed: seconds, on two cores", "Job", "Fallow", "JAX", "Ratio");
        firstResults.forEach(bench::row);
    }

    private static void compare(Bench bench, Job job, int cores, Timing ours, Timing theirs) {
        bench.row(
                job,
                cores,
                ours.secondsPerRun,
                theirs.secondsPerRun,
                theirs.secondsPerRun / ours.secondsPerRun,
                bench.peers() ? theirs.seeds : "",
                ours.reward,
                theirs.reward);
    }

    private static List<String> arguments(Bench bench, Job job, int seeds, int threads) {
        String flags = SAME_WORK + " " + job.schedule() + " --seeds " + seeds + " --threads " + threads;
        return Stream.concat(
                        Stream.of("run", scenario(bench, job), "--method", job.method), Stream.of(flags.split(" ")))
                .toList();
    }

    private static Timing fallow(Bench bench, Job job, int cores) {
        int seeds = cores * (1 + job.runsPerCore);
        Bench.Finished run = bench.fallow(cores == 1 ? "0" : "0,1", arguments(bench, job, seeds, cores));
        List<List<String>> rows =
                run.output().lines().map(line -> List.of(line.split(",", -1))).toList();
        if (column(rows, "updates")[0] != job.updates) {
            throw new IllegalStateException(job + " did not make its " + job.updates + " updates");
        }
        return new Timing(
                Arrays.stream(column(rows, "seconds")).skip(cores).average().orElseThrow() / cores,
                Arrays.stream(column(rows, "reward")).average().orElseThrow(),
                seeds,
                run.seconds());
    }

    private static double[] column(List<List<String>> rows, String name) {
        int index = rows.get(0).indexOf(name);
        return rows.stream()
                .skip(1)
                .mapToDouble(row -> Double.parseDouble(row.get(index)))
                .toArray();
    }

    private static Timing jax(Bench bench, Job job, String cores, int seeds) {
        Bench.Finished run = job.method.equals("ppo")
                ? bench.python(cores, "jax_ppo.py", scenario(bench, job), "--seeds", "" + seeds)
                : bench.python(cores, "jax_sharing.py", scenario(bench, job), job.method, "--seeds", "" + seeds);
        JsonNode answer = run.json();
        return new Timing(
                answer.get("seconds").asDouble() / seeds, answer.get("reward").asDouble(), seeds, run.seconds());
    }

    /** One process on each core. */
    private static Timing jaxPerCore(Bench bench, Job job, int seeds) {
        var other = CompletableFuture.supplyAsync(() -> jax(bench, job, "1", seeds));
        Timing first = jax(bench, job, "0", seeds);
        double runsPerSecond = 1 / first.secondsPerRun + 1 / other.join().secondsPerRun;
        return new Timing(1 / runsPerSecond, first.reward, seeds, Double.NaN);
    }

    private static String scenario(Bench bench, Job job) {
        return bench.file("data/scenarios/" + job.scenario + ".json");
    }
}
