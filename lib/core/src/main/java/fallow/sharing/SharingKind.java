package fallow.sharing;

import fallow.experiment.Kind;
import fallow.experiment.Method;
import java.util.List;

/** The kind {@code sharing}. */
public final class SharingKind implements Kind<Band> {
    @Override
    public String name() {
        return "sharing";
    }

    @Override
    public Class<Band> scenarioType() {
        return Band.class;
    }

    @Override
    public List<String> metrics() {
        return List.of("reward", "pu_collision", "su_collision", "throughput", "fairness", "optimum", "updates");
    }

    @Override
    public List<Method<Band>> methods() {
        return List.of(
                Methods.random(),
                Methods.greedy(),
                Methods.aloha(),
                Methods.myopic(),
                Methods.bestFixed(),
                Methods.optimum(),
                Methods.dqn(),
                Methods.drqn(),
                Methods.doubleDqn(),
                Methods.duelingDqn(),
                Methods.qLearning(),
                Methods.team(),
                Methods.fairTeam());
    }
}
