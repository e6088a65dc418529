package fallow.sharing;

import fallow.learn.SlottedKind;
import fallow.learn.Strategy;
import java.util.List;

/** The kind {@code sharing}. */
public final class SharingKind implements SlottedKind<Band> {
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
    public List<Strategy> ownMethods() {
        return List.of(
                Methods.greedy(),
                Methods.aloha(),
                Methods.myopic(),
                Methods.bestFixed(),
                Methods.optimum(),
                Methods.paced(),
                Methods.whittle(),
                Methods.ucb(),
                Methods.thompson(),
                Methods.mctopm());
    }
}
