package fallow.experiment;

import fallow.input.Require;
import java.util.List;
import java.util.Map;

public final class ToyKind implements Kind<Toy> {
    /** Earns the payoff of {@code gain} times the rate, plus a number that is the seed's own. */
    public record Learner(double gain, int pauseMillis) implements Method<Toy> {
        public Learner {
            Require.between("gain", gain, -10, 10);
        }

        @Override
        public String name() {
            return "learner";
        }

        @Override
        public Outcome run(Toy toy, RunContext run) {
            try {
                Thread.sleep(pauseMillis);
            } catch (InterruptedException interrupt) {
                Thread.currentThread().interrupt();
            }
            run.progress().report(0.5);
            double reward = toy.payoff().of(gain * toy.rate()) + luck(run);
            return new Outcome(
                    Map.of("reward", reward, "pulls", (double) toy.pulls()),
                    Map.of("reward", Curve.of(new double[] {0, 10}, new double[] {Double.NaN, reward})));
        }
    }

    public record Baseline() implements Method<Toy> {
        @Override
        public String name() {
            return "baseline";
        }

        @Override
        public Outcome run(Toy toy, RunContext run) {
            return new Outcome(Map.of("reward", luck(run)));
        }
    }

    static double luck(RunContext run) {
        return run.random("luck").nextDouble();
    }

    @Override
    public String name() {
        return "toy";
    }

    @Override
    public Class<Toy> scenarioType() {
        return Toy.class;
    }

    @Override
    public List<String> metrics() {
        return List.of("reward", "pulls", "optimum");
    }

    @Override
    public List<Method<Toy>> methods() {
        return List.of(new Learner(1, 0), new Baseline());
    }
}
