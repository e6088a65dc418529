package fallow.hetnet;

import fallow.learn.SlottedKind;
import fallow.learn.Strategy;
import java.util.List;

/** The kind {@code hetnet}. */
public record HetnetKind() implements SlottedKind<Hetnet> {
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
        return HetnetColumns.NAMES;
    }

    @Override
    public List<Strategy> ownMethods() {
        return List.of(
                Association.ddqn(),
                Association.dqn(),
                Association.qLearning(),
                Association.team(),
                Presets.recurrent(),
                Presets.fairTeam(),
                Association.maxRsrp(),
                Association.central());
    }
}
