package fallow.bench;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Objects;

/** Steps from Python beside Gymnasium's CartPole and, with the peers, the manual's PPO example. */
final class PythonSuite implements Suite {
    private static final String CORE = "0";

    @Override
    public String name() {
        return "python";
    }

    @Override
    public void run(Bench bench) {
        bench.table(
                "Steps from Python: thousands a second of one core's time, and ratios to CartPole in the same run",
                "Scenario",
                "CartPole",
                "One environment",
                "Ratio",
                "256 copies",
                "Ratio");
        for (String scenario : List.of("single-user", "four-users", "random-access", "hetnet-small")) {
            String file = bench.file("data/scenarios/" + scenario + ".json");
            JsonNode rates = bench.fallow(CORE, List.of("python", "-B", bench.file("lib/python/bench.py"), file))
                    .json();
            double cartPole = rates.get("cartpole").asDouble();
            double one = rates.get("one").asDouble();
            double copies = rates.get("copies").asDouble();
            bench.row(scenario, cartPole / 1e3, one / 1e3, one / cartPole, copies / 1e3, copies / cartPole);
        }
        if (bench.peers()) {
            example(bench);
        }
    }

    private static void example(Bench bench) {
        String python = Objects.requireNonNull(System.getProperty("fallow.python"));
        Bench.Finished done = bench.command(
                CORE,
                List.of(
                        "bash",
                        "-c",
                        "cd \"$0\" && FALLOW_PYTHON=$1 OMP_NUM_THREADS=1 ./fallow python -B lib/python/example.py",
                        bench.file(""),
                        python));
        System.out.printf("%n### The manual's PPO example, in %.0f s%n%n```%n%s```%n", done.seconds(), done.output());
    }
}
