package fallow.bench;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.experiment.Budget;
import fallow.experiment.Outcome;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.input.Json;
import fallow.learn.Learners;
import fallow.learn.Strategy;
import fallow.power.PowerControl;
import java.util.Map;
import java.util.Optional;

/** Power control beside one compiled JAX loop of the same work, and the cost of a slot as the network grows. */
final class PowerSuite implements Suite {
    private static final int TRAINING_SLOTS = 20_000;

    @Override
    public String name() {
        return "power";
    }

    @Override
    public void run(Bench bench) {
        bench.table(
                "Power control: seconds per run in the steady state, on one core",
                "Fallow",
                "JAX",
                "Ratio",
                "Rate: Fallow",
                "Rate: JAX");
        JsonNode ours = bench.java("0", PowerSuite.class, "job").json();
        JsonNode theirs = bench.peers() ? bench.python("0", "jax_power.py").json() : Json.literal("{}");
        double seconds = ours.get("seconds").asDouble();
        double peer = theirs.path("seconds").asDouble(Double.NaN);
        bench.row(
                seconds,
                peer,
                peer / seconds,
                ours.get("rate").asDouble(),
                theirs.path("rate").asDouble(Double.NaN));

        bench.table(
                "Power control: a slot of trained agents",
                "Cells",
                "Links",
                "Microseconds",
                "Nanoseconds per pair of links");
        Strategy agents = Learners.team().train(PowerControl.of(10, 20), 1, 5000);
        for (int links : new int[] {20, 100, 1000}) {
            var net = PowerControl.of(links / 2, links);
            int slots = 50 * Math.max(2, 2000 / links);
            var run = new RunContext(1, new Budget(Optional.empty(), Optional.of(slots), false), Progress.NONE);
            double perSlot = Bench.steadySeconds(3, () -> agents.run(net, run)) / slots;
            bench.row(net.cells(), links, 1e6 * perSlot, 1e9 * perSlot / links / links);
        }
    }

    /** The peer's job, in a JVM of its own: one update in each slot, on 128 of the last 40,000 rows, and then 200 drops. */
    public static void main(String[] arguments) {
        Strategy team = Learners.team()
                .hidden(64)
                .batch(128)
                .set("temperature", 0)
                .set("exploreShare", 0)
                .set("finalEpsilon", 0.01);
        var run = new RunContext(1, new Budget(Optional.of(TRAINING_SLOTS), Optional.empty(), false), Progress.NONE);
        Outcome first = team.run(PowerControl.of(10, 20), run);
        // Fallow makes no update in its first 1,024 slots, so its time is scaled up to the peer's number of updates.
        double seconds = Bench.steadySeconds(3, () -> team.run(PowerControl.of(10, 20), run))
                * TRAINING_SLOTS
                / first.metric("updates");
        System.out.println(Json.tree(Map.of("seconds", seconds, "rate", first.metric("rate"))));
    }
}
