package fallow.learn;

import fallow.env.Tracker;
import fallow.input.Internal;
import java.util.List;
import java.util.stream.Stream;

/** A strategy with further result columns. */
record Tracked(@Internal Strategy inner, @Internal Tracker.Factory tracker) implements Wrapper {
    @Override
    public boolean onlyDescribes() {
        return true;
    }

    @Override
    public List<Tracker> trackers() {
        return Stream.concat(inner.trackers().stream(), Stream.of(tracker.create()))
                .toList();
    }
}
