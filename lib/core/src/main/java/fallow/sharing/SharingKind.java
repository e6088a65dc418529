package fallow.sharing;

import fallow.experiment.Kind;
import fallow.experiment.Method;
import java.util.List;
import java.util.stream.Stream;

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

    /** Names joined by {@code +} make a {@link Methods#mix}. */
    @Override
    public Method<Band> method(String name) {
        SharingMethod[] perUser = Stream.of(name.split("\\+", -1))
                .map(each -> (SharingMethod) Kind.super.method(each))
                .toArray(SharingMethod[]::new);
        return perUser.length == 1 ? perUser[0] : Methods.mix(perUser);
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
