package fallow.access;

import fallow.experiment.Kind;
import fallow.experiment.Method;
import java.util.List;

/** The kind {@code random-access}. */
public record RandomAccessKind() implements Kind<Contention> {
    @Override
    public String name() {
        return "random-access";
    }

    @Override
    public Class<Contention> scenarioType() {
        return Contention.class;
    }

    @Override
    public List<String> metrics() {
        return Tally.METRICS;
    }

    @Override
    public List<Method<Contention>> methods() {
        return List.of(Access.dqsa(), Access.aloha());
    }
}
