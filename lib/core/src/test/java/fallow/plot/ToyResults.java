package fallow.plot;

import fallow.experiment.Curve;
import fallow.experiment.Experiment;
import fallow.experiment.Kind;
import fallow.experiment.Method;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import fallow.experiment.Scenario;
import java.util.List;
import java.util.Map;

/** A system whose results are known: reward = level × load + offset + seed, and optimum = 100 × load. */
final class ToyResults {
    record World(double load, int offset) implements Scenario, Kind<World> {
        @Override
        public Kind<World> kind() {
            return this;
        }

        @Override
        public Outcome reference(RunContext run) {
            return new Outcome(Map.of("optimum", 100 * load));
        }

        @Override
        public String name() {
            return "toy";
        }

        @Override
        public Class<World> scenarioType() {
            return World.class;
        }

        @Override
        public List<String> metrics() {
            return List.of("reward", "optimum");
        }

        @Override
        public List<Method<World>> methods() {
            return List.of(new Player("dqn", 50, true), new Player("aloha", 20, false));
        }
    }

    record Player(String name, double level, boolean learns) implements Method<World> {
        @Override
        public Outcome run(World world, RunContext run) {
            double reward = level * world.load() + world.offset() + (double) run.seed();
            Curve curve = Curve.of(new double[] {10, 20}, new double[] {0, reward});
            return new Outcome(Map.of("reward", reward), learns ? Map.of("reward", curve) : Map.of());
        }
    }

    /** Student's t for two degrees of freedom, over the root of three seeds whose deviation is 1. */
    static final double HALF_WIDTH = 4.302653 / Math.sqrt(3);

    private ToyResults() {}

    static Experiment<World> experiment() {
        return Experiment.on(new World(1, 0)).seeds(3);
    }
}
