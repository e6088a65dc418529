package fallow.sensing;

import fallow.experiment.Budget;
import fallow.experiment.Experiment;
import fallow.experiment.Footprint;
import fallow.experiment.Method;
import fallow.experiment.Outcome;
import fallow.experiment.Results;
import fallow.experiment.RunContext;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What fusion rules cost. Times are kept out of ordinary results, which depend on the seed alone. */
public final class FusionCosts {
    private static final String TRAIN = "train_ms";
    private static final String DECISION = "decision_ns";

    private FusionCosts() {}

    /** Runs the experiment with two more metrics, in CPU time: {@code train_ms}, and {@code decision_ns} per report. */
    public static Results measure(Experiment<SensorNetwork> experiment, List<? extends FusionRule> rules) {
        Results results = experiment.run(rules.stream().map(Timed::new).toList());
        return new Results(
                results.varied(),
                Stream.concat(results.metrics().stream(), Stream.of(TRAIN, DECISION))
                        .toList(),
                results.runs(),
                results.provenance());
    }

    private record Timed(FusionRule method) implements Method<SensorNetwork> {
        @Override
        public String name() {
            return method.name();
        }

        @Override
        public void check(SensorNetwork network, Budget budget) {
            method.check(network, budget);
        }

        @Override
        public Footprint footprint(SensorNetwork network, Budget budget) {
            return method.footprint(network, budget);
        }

        @Override
        public Outcome run(SensorNetwork network, RunContext run) {
            Evaluation timed = Evaluation.of(method, network, run);
            return timed.outcome()
                    .withMetrics(Map.of(TRAIN, 1e3 * timed.trainSeconds(), DECISION, 1e9 * timed.secondsPerDecision()));
        }
    }
}
