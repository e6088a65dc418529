package fallow.modulation;

import fallow.experiment.Kind;
import fallow.experiment.Method;
import java.util.List;

/** Scenario files of the kind {@code modulation}. */
public final class ModulationKind implements Kind<BlockSource> {
    static final String ACCURACY = "accuracy";

    @Override
    public String name() {
        return "modulation";
    }

    @Override
    public Class<Transmission> scenarioType() {
        return Transmission.class;
    }

    @Override
    public Class<? extends BlockSource> scenarioType(List<String> keys) {
        return keys.contains("dataset") ? LabelledSet.class : Transmission.class;
    }

    @Override
    public List<String> metrics() {
        return List.of(ACCURACY);
    }

    @Override
    public List<Method<BlockSource>> methods() {
        return List.copyOf(Classifiers.all());
    }
}
