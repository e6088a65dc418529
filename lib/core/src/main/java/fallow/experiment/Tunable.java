package fallow.experiment;

import java.util.List;

/** A record that brings the ranges of its own settings to {@link Experiment#tune}: a method, or any part inside one. */
public interface Tunable {
    List<Range> ranges();
}
