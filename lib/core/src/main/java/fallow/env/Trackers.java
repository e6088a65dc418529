package fallow.env;

import fallow.experiment.Curve;
import fallow.input.BadInputException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Several trackers as one. No two may give the same name. */
final class Trackers implements Tracker {
    private final Tracker[] members;

    Trackers(List<Tracker> members) {
        this.members = members.toArray(new Tracker[0]);
    }

    @Override
    public void observe(Environment environment) {
        for (Tracker member : members) {
            member.observe(environment);
        }
    }

    @Override
    public Map<String, Double> endStretch() {
        return gathered(Tracker::endStretch);
    }

    @Override
    public Map<String, Curve> curves() {
        return gathered(Tracker::curves);
    }

    static BadInputException trackedTwice(String name) {
        return new BadInputException("\"" + name + "\" is tracked twice; give yours another name");
    }

    private <T> Map<String, T> gathered(Function<Tracker, Map<String, T>> part) {
        Map<String, T> all = new HashMap<>();
        for (Tracker member : members) {
            part.apply(member).forEach((name, value) -> {
                if (all.put(name, value) != null) {
                    throw trackedTwice(name);
                }
            });
        }
        return all;
    }
}
