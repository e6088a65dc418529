package fallow.access;

import fallow.learn.TrainedAgents;
import java.nio.file.Path;

/** {@link TrainedAgents} of this system, which so have an {@link #episode}. Any number of users can run DQSA's. */
public final class TrainedDqsa extends TrainedAgents implements Access {
    TrainedDqsa(TrainedAgents agents) {
        super(agents);
    }

    public static TrainedDqsa load(Path file) {
        return new TrainedDqsa(TrainedAgents.load(file));
    }
}
