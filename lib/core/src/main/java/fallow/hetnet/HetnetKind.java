package fallow.hetnet;

import fallow.experiment.Kind;
import fallow.experiment.Method;
import java.util.List;

/** The kind {@code hetnet}. */
public record HetnetKind() implements Kind<Hetnet> {
    @Override
    public String name() {
        return "hetnet";
    }

    @Override
    public Class<Hetnet> scenarioType() {
        return Hetnet.class;
    }

    @Override
    public List<String> metrics() {
        return Tally.METRICS;
    }

    @Override
    public List<Method<Hetnet>> methods() {
        return List.of(
                Association.ddqn(),
                Association.dqn(),
                Association.qLearning(),
                Association.random(),
                Association.maxRsrp(),
                Association.central());
    }
}
