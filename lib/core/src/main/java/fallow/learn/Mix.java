package fallow.learn;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.SlottedScenario;
import fallow.env.Tracker;
import fallow.experiment.Budget;
import fallow.experiment.Method;
import fallow.input.BadInputException;
import fallow.input.Require;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Different methods in one scenario, one for each user. Users whose methods are equal follow it together. */
record Mix(List<Strategy> members) implements Strategy {
    Mix {
        members = Require.entries("the list of methods in a mix", members, 10_000);
    }

    @Override
    public String name() {
        return members.stream().map(Strategy::name).collect(Collectors.joining("+"));
    }

    @Override
    public List<? extends Agent<?>> agents(List<AgentContext> users) {
        Map<Strategy, Iterator<? extends Agent<?>>> made = new HashMap<>();
        Function<Strategy, Iterator<? extends Agent<?>>> together = method -> method.agents(
                        users.stream().filter(user -> of(user).equals(method)).toList())
                .iterator();
        return users.stream()
                .<Agent<?>>map(user -> made.computeIfAbsent(of(user), together).next())
                .toList();
    }

    @Override
    public void check(SlottedScenario scenario, Budget budget) {
        if (members.size() != scenario.userCount()) {
            throw new BadInputException(name() + " has " + members.size() + " methods; it needs one for each of "
                    + scenario.userCount() + " users");
        }
        members.stream().distinct().forEach(member -> member.check(scenario, budget));
    }

    /** The mean of its members', since the estimate for a run is that of one user times their number. */
    @Override
    public AgentCost cost(AgentContext user) {
        return members.stream()
                .map(member -> member.cost(user))
                .reduce(AgentCost.SMALL, AgentCost::plus)
                .times(1.0 / members.size());
    }

    @Override
    public boolean trains() {
        return members.stream().anyMatch(Strategy::trains);
    }

    @Override
    public boolean trainedOnce() {
        return members.stream().anyMatch(Strategy::trainedOnce);
    }

    @Override
    public List<Tracker> trackers() {
        return members.stream()
                .distinct()
                .flatMap(member -> member.trackers().stream())
                .toList();
    }

    Strategy member(int user) {
        return members.get(Require.between("user", user, 0, members.size() - 1));
    }

    private Strategy of(AgentContext user) {
        return member(user.user());
    }

    @Override
    public Optional<Method<SlottedScenario>> floor() {
        return members.stream().flatMap(member -> member.floor().stream()).findFirst();
    }
}
