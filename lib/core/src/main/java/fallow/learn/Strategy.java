package fallow.learn;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.Loop;
import fallow.env.NetworkReward;
import fallow.env.SlottedScenario;
import fallow.env.Spaces;
import fallow.env.Tracker;
import fallow.experiment.Alone;
import fallow.experiment.Budget;
import fallow.experiment.Footprint;
import fallow.experiment.Method;
import fallow.experiment.Outcome;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * A method that gives each user an {@link Agent}. Where it is a record, its components are the settings that
 * {@link #set} and sweeps reach. To write one, start from {@link PerUserStrategy}.
 */
public interface Strategy extends Method<SlottedScenario> {
    /** A method of your own for any system, from a function that makes each user's agent. */
    static Strategy of(String name, Agent.Factory agents) {
        return new Rule(name, agents);
    }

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
    default boolean sharesParameters(Spaces spaces) {
        return false;
    }

    /** False where all its agents come trained, or follow a fixed rule. They then skip the training slots, and have no learning curves. */
    default boolean trains() {
        return true;
    }

    /** What the innermost method's agents take a user's spaces to be. */
    default Spaces shown(Spaces spaces) {
        return spaces;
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

    /** The same method, whose agents learn from their reward less this whenever they meet another user. */
    default Strategy withClashPenalty(double penalty) {
        return new ClashPenalty(this, penalty);
    }

    /** The same method, whose agents are helped to spend scarce credit well: see {@link Pacing}. */
    default Strategy withPacing() {
        return new Pacing(this);
    }

    /** The same method, whose agents are kept from jamming each other and from starving: see {@link BackOff}. */
    default Strategy withBackOff() {
        return new BackOff(this);
    }

    /** The same method, whose agents' state is the {@link History} of so many slots. */
    default Strategy withHistory(int slots) {
        return withInputs(new History.Last(slots));
    }

    /** The same method, whose agents are shown these inputs in place of the system's state. */
    default Strategy withInputs(Inputs.Design inputs) {
        return new Shown(this, inputs);
    }

    /** The same method, trained for each seed on this scenario and then measured on the experiment's. */
    default Transfer trainedOn(SlottedScenario scenario) {
        return new Transfer(this, scenario, false);
    }

    /** Trains as that seed of an experiment does, and keeps the agents. */
    default TrainedAgents train(SlottedScenario scenario, long seed) {
        return train(scenario, seed, Budget.standard());
    }

    default TrainedAgents train(SlottedScenario scenario, long seed, int slots) {
        Budget standard = Budget.standard();
        return train(scenario, seed, new Budget(Optional.of(slots), standard.evalSlots(), standard.quick()));
    }

    private TrainedAgents train(SlottedScenario scenario, long seed, Budget budget) {
        return alone(scenario, seed, budget, run -> TrainedAgents.train(this, scenario, run));
    }

    /** A lone run needs no rehearsal. */
    private <T> T alone(SlottedScenario scenario, long seed, Budget budget, Function<RunContext, T> work) {
        check(scenario, budget);
        footprint(scenario, budget).requireFitsOneRun(name());
        return Alone.run(name(), seed, budget, work);
    }

    /** Trains as that seed of an experiment does, and hands over the loop, which is then at its evaluation. */
    default <T> T afterTraining(SlottedScenario scenario, long seed, Budget budget, Function<Loop, T> work) {
        return alone(scenario, seed, budget, run -> {
            try (Loop loop = start(scenario, run)) {
                loop.train();
                return work.apply(loop);
            }
        });
    }

    /** A run at slot 0. */
    default Loop start(SlottedScenario scenario, RunContext run) {
        return new Loop(scenario.environment(run.seed(), run.budget()), run, users -> {
            // What a seed draws can be larger than the usual case, which was checked before the experiment began.
            AgentCost.of(this, users).footprint().requireFitsOneRun(name());
            return agents(users);
        });
    }

    @Override
    default Outcome run(SlottedScenario scenario, RunContext run) {
        try (Loop loop = start(scenario, run)) {
            List<String> taken = scenario.kind().metrics();
            Supplier<List<Tracker>> further = () -> trackers().stream()
                    .<Tracker>map(own -> new FurtherColumns(own, taken))
                    .toList();
            Outcome outcome = trains() ? loop.run(further) : loop.evaluate(further);
            return taken.contains("updates") ? outcome.withMetrics(Map.of("updates", loop.updates())) : outcome;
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

    /** Makes the agents of a very short run, and plays its first slots. */
    @Override
    default void rehearse(SlottedScenario scenario, long seed, Budget budget) {
        int trainingSlots = Math.min(1, scenario.schedule(budget).trainingSlots());
        var brief = new Budget(Optional.of(trainingSlots), Optional.of(1), true);
        try (Loop loop = start(scenario, new RunContext(seed, brief, Progress.NONE))) {
            // Enough for a lone learner to have made an update, and little work in a large network.
            long slots = Math.min(loop.environment().schedule().slots(), 2 + 200 / scenario.userCount());
            while (loop.environment().slot() < slots) {
                loop.step();
            }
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
        return Optional.of(Learners.floor());
    }
}
