package fallow.access;

import fallow.learn.SlottedKind;
import fallow.learn.Strategy;
import java.util.List;

/** The kind {@code random-access}. */
public record RandomAccessKind() implements SlottedKind<Contention> {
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
        return AccessColumns.NAMES;
    }

    @Override
    public List<Strategy> ownMethods() {
        return List.of(Access.dqsa(), Access.aloha());
    }
}
