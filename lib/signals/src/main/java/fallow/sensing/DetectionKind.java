package fallow.sensing;

import fallow.experiment.Kind;
import fallow.experiment.Method;
import fallow.sensing.math.Roc;
import java.util.List;

/** Scenario files of the kind {@code detection}. */
public final class DetectionKind implements Kind<Detection> {
    @Override
    public String name() {
        return "detection";
    }

    @Override
    public Class<Detection> scenarioType() {
        return Detection.class;
    }

    @Override
    public List<String> metrics() {
        return List.of(Roc.DETECTION, Roc.FALSE_ALARM);
    }

    @Override
    public List<Method<Detection>> methods() {
        return List.of(
                Detectors.energy(), Detectors.estimatorCorrelator(), Detectors.bced(), Detectors.energyFormula());
    }
}
