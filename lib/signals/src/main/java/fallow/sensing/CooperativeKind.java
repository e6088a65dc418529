package fallow.sensing;

import fallow.experiment.Kind;
import fallow.experiment.Method;
import fallow.sensing.math.Roc;
import java.util.List;

/** Scenario files of the kind {@code cooperative-sensing}. */
public final class CooperativeKind implements Kind<SensorNetwork> {
    @Override
    public String name() {
        return "cooperative-sensing";
    }

    @Override
    public Class<SensorNetwork> scenarioType() {
        return SensorNetwork.class;
    }

    @Override
    public List<String> metrics() {
        return List.of(Evaluation.ACCURACY, Evaluation.AUC, Roc.DETECTION, Roc.FALSE_ALARM);
    }

    @Override
    public List<Method<SensorNetwork>> methods() {
        return List.copyOf(FusionRules.fusionRules());
    }
}
