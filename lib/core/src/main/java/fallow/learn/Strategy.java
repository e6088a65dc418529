package fallow.learn;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.Environment;
import fallow.env.Loop;
import fallow.env.NetworkReward;
import fallow.env.SlottedScenario;
import fallow.env.Tracker;
import fallow.experiment.Alone;
import fallow.experiment.Budget;
import fallow.experiment.Footprint;
import fallow.experiment.Method;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A method that gives each user an {@link Agent}. Where it is a record, its components are the settings that
 * {@link #set} and sweeps reach. To write one, start from {@link PerUserStrategy}.
 */
public interface Strategy extends Method<SlottedScenario> {
    /** Fresh agents for one run, in the order of these users. In a {@link Learners#mix} they are only some of all. */
    List<? extends Agent<?>> agents(List<AgentContext> users);

    /** The scenarios that it can run on. */
    default Class<? extends SlottedScenario> system() {
        return SlottedScenario.class;
    }

    /** A guess at what one user's agent takes. */
    default AgentCost cost(AgentContext user) {
        return AgentCost.SMALL;
    }

    /** Whether all users run the same parameters, so that any number of users can once it is trained. */
    default boolean sharesParameters() {
        return false;
    }

    /** Fresh trackers of any columns beyond the system's own. */
    default List<Tracker> trackers() {
        return List.of();
    }

    /** A copy with one setting changed by its name, as {@code --set} does. */
    default Strategy set(String setting, Object value) {
        return Settings.with(this, setting, value);
    }

    @Override
    default Strategy named(String name) {
        return new Named(name, this);
    }

    /** The same method with one more result column and learning curve: the mean of a value over the slots. */
    default Strategy track(String column, Tracker.SlotValue value) {
        return track(() -> Tracker.mean(column, value));
    }

    /** The same method with a tracker's columns and curves in its results. */
    default Strategy track(Tracker.Factory tracker) {
        return new Tracked(this, tracker);
    }

    /** The same method, whose agents are told this reward. The columns still measure the scenario's own. */
    default Strategy rewardedBy(NetworkReward reward) {
        return new Rewarded(this, reward);
    }

    /** Trains as that seed of an experiment does, and keeps the agents. */
    default TrainedAgents train(SlottedScenario scenario, long seed) {
        return TrainedAgents.train(this, scenario, seed, Budget.standard());
    }

    default TrainedAgents train(SlottedScenario scenario, long seed, int slots) {
        Budget standard = Budget.standard();
        var budget = new Budget(Optional.of(slots), standard.evalSlots(), standard.quick());
        return TrainedAgents.train(this, scenario, seed, budget);
    }

    /** Trains as that seed of an experiment does, and hands over the loop, which is then at its evaluation. */
    default <T> T afterTraining(SlottedScenario scenario, long seed, Budget budget, Function<Loop, T> work) {
        return Alone.run(this, scenario, seed, budget, run -> {
            try (Loop loop = start(scenario, run)) {
                loop.train();
                return work.apply(loop);
            }
        });
    }

    /** A run at slot 0. */
    default Loop start(SlottedScenario scenario, RunContext run) {
        Environment environment = scenario.environment(run.seed(), run.budget());
        List<AgentContext> users = AgentContext.of(environment, run);
        // What a seed draws can be larger than the usual case, which was checked before the experiment began.
        users.stream()
                .map(this::cost)
                .reduce(AgentCost::plus)
                .orElseThrow()
                .footprint()
                .requireFitsOneRun(name());
        return new Loop(environment, agents(users), run);
    }

    @Override
    default Outcome run(SlottedScenario scenario, RunContext run) {
        try (Loop loop = start(scenario, run)) {
            List<String> taken = scenario.kind().metrics();
            Outcome outcome = loop.run(() -> trackers().stream()
                    .<Tracker>map(own -> new FurtherColumns(own, taken))
                    .toList());
            boolean countsUpdates = taken.contains("updates");
            return countsUpdates ? outcome.withMetrics(Map.of("updates", loop.updates())) : outcome;
        }
    }

    @Override
    default void check(SlottedScenario scenario, Budget budget) {
        if (!system().isInstance(scenario)) {
            throw new BadInputException("this " + name() + " is a method for a "
                    + system().getSimpleName() + ", not for a "
                    + scenario.getClass().getSimpleName() + ", whose methods run by their names: "
                    + scenario.kind().methods().stream().map(Method::name).collect(Collectors.joining(", ")));
        }
    }

    @Override
    default double estimatedSeconds(SlottedScenario scenario, Budget budget) {
        return AgentCost.ofRun(this, scenario, budget).seconds();
    }

    @Override
    default Footprint footprint(SlottedScenario scenario, Budget budget) {
        return AgentCost.ofRun(this, scenario, budget).footprint();
    }

    /** A fixed rule has none. */
    @Override
    default Optional<Method<SlottedScenario>> floor() {
        return Optional.of(Learners.random());
    }
}
