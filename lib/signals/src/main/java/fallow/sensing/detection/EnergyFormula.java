package fallow.sensing.detection;

import fallow.experiment.Curve;
import fallow.experiment.Method;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import fallow.sensing.Detection;
import fallow.sensing.math.GammaSum;
import fallow.sensing.math.Roc;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;

/** The energy detector's rates as gamma tails, averaged over the range of the noise power. */
public record EnergyFormula() implements Method<Detection> {
    private static final int NOISE_STEPS = 2000;

    @Override
    public String name() {
        return "energy-formula";
    }

    @Override
    public Outcome run(Detection scenario, RunContext run) {
        double threshold = new EnergyDetector().threshold(scenario, run);
        double[] signal = SignalModes.of(scenario).powers();
        var metrics = Map.of(
                Roc.DETECTION, exceeding(threshold, signal, scenario),
                Roc.FALSE_ALARM, exceeding(threshold, new double[signal.length], scenario));
        if (scenario.noiseUncertaintyDb() > 0) {
            return new Outcome(metrics);
        }
        GammaSum noise = energy(new double[signal.length], 1, scenario);
        double[] rates = Roc.falseAlarms();
        double[] detection = Arrays.stream(rates)
                .map(rate -> rate == 1 ? 1 : exceeding(noise.exceededWith(rate), signal, scenario))
                .toArray();
        return new Outcome(metrics, Map.of(Roc.CURVE, Curve.of(rates, detection)));
    }

    private static double exceeding(double threshold, double[] signal, Detection scenario) {
        int steps = scenario.noiseUncertaintyDb() == 0 ? 1 : NOISE_STEPS;
        return IntStream.range(0, steps)
                .mapToDouble(step -> scenario.noiseAt((step + 0.5) / steps))
                .map(noise -> energy(signal, noise, scenario).tail(threshold))
                .average()
                .orElseThrow();
    }

    private static GammaSum energy(double[] signal, double noise, Detection scenario) {
        return new GammaSum(
                scenario.samples(),
                Arrays.stream(signal)
                        .map(power -> (power + noise) / signal.length)
                        .toArray());
    }
}
