package fallow.world;

import fallow.experiment.Kind;
import fallow.learn.SlottedKind;
import fallow.learn.Strategy;
import java.util.List;

/** The system of one {@link World} record. Where it has episodes, what a whole one earns is what counts. */
record WorldKind(Class<? extends World> scenarioType, boolean episodic) implements SlottedKind<World> {
    @Override
    public String name() {
        return Kind.own(scenarioType).name();
    }

    @Override
    public List<String> metrics() {
        return episodic ? List.of("episode_reward", "episode_slots", "reward") : List.of("reward");
    }

    @Override
    public List<Strategy> ownMethods() {
        return List.of();
    }
}
