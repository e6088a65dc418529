package fallow.env;

import fallow.experiment.Curve;
import fallow.experiment.LearningCurves;
import fallow.experiment.Outcome;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.input.Require;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The one loop: agents choose, the environment steps, and agents and trackers see what came of it. */
public final class Loop implements AutoCloseable {
    private static final int CURVE_POINTS = 100;
    private static final int USER_SLOTS_PER_REPORT = 256;

    /** The environment's own work in a slot counts as that of so many users. */
    private static final int ENVIRONMENT_USERS = 3;

    private final Environment environment;
    private final AgentContext firstUser;
    private final Agent<LocalView>[] agents;
    private final LocalView[] views;
    private final int[] actions;
    private final double[] amounts;
    private final boolean needsAmounts;
    private final Progress progress;
    private int userSlotsToReport;
    private boolean started;

    /** @param agentsOf gives an agent for each user, which must take the kind of view that this environment gives */
    @SuppressWarnings({"unchecked", "rawtypes"})
    public Loop(
            Environment environment, RunContext run, Function<List<AgentContext>, List<? extends Agent<?>>> agentsOf) {
        List<AgentContext> users = AgentContext.of(environment, run);
        firstUser = users.get(0);
        List<? extends Agent<?>> agents = agentsOf.apply(users);
        Require.between("the number of agents", agents.size(), environment.users(), environment.users());
        this.environment = environment;
        this.agents = agents.toArray(new Agent[0]);
        views = new LocalView[agents.size()];
        Arrays.setAll(views, user -> environment.view(user, run.random("policy actions", user)));
        actions = new int[agents.size()];
        amounts = new double[agents.size()];
        needsAmounts = environment.spaces(0).amount().isPresent();
        progress = run.progress();
    }

    public Environment environment() {
        return environment;
    }

    public Agent<?> agent(int user) {
        return agents[user];
    }

    /** Plays one slot. It is here that an interrupt stops a run. */
    public void step() {
        reportProgress();
        if (!started || environment.ended()) {
            startEpisode();
        }
        for (int user = 0; user < agents.length; user++) {
            if (environment.active(user)) {
                actions[user] = agents[user].act(views[user]);
                if (needsAmounts) {
                    amounts[user] = agents[user].amount(views[user]);
                }
            } else {
                actions[user] = Environment.NO_ACTION;
                agents[user].watch(views[user]);
            }
        }
        environment.step(actions, amounts);
        for (int user = 0; user < agents.length; user++) {
            agents[user].outcome(actions[user], environment.reward(user), views[user]);
        }
    }

    /** Plays the rest of the training slots. */
    public void train() {
        playUntil(environment.schedule().trainingSlots(), Tracker.all(List.of()));
    }

    /** Trains and then evaluates, with the system's own columns and those of further trackers. */
    public Outcome run(Supplier<List<Tracker>> further) {
        Schedule schedule = environment.schedule();
        Tracker stretches = freshTrackers(further);
        // An online run is measured as a whole, by a second set whose one stretch is never cut.
        boolean online = schedule.evaluationSlots() == 0;
        Tracker measured = online ? freshTrackers(further) : stretches;
        Tracker watching = online ? Tracker.all(List.of(stretches, measured)) : stretches;
        var learning = new LearningCurves();
        for (int point = 1; point <= CURVE_POINTS; point++) {
            long end = (long) schedule.trainingSlots() * point / CURVE_POINTS;
            if (end > environment.slot()) {
                playUntil(end, watching);
                Map<String, Double> values = stretches.endStretch();
                if (!values.values().stream().allMatch(value -> value.isNaN())) {
                    learning.add((double) end, values);
                }
            }
        }
        return measure(measured, learning.byMetric());
    }

    /** Evaluates agents that learn no more, on the same slots as {@link #run} does. */
    public Outcome evaluate(Supplier<List<Tracker>> further) {
        Tracker measured = freshTrackers(further);
        if (environment.schedule().evaluationSlots() > 0) {
            environment.skipTraining();
            playUntil(environment.schedule().trainingSlots(), measured);
            measured.endStretch();
        }
        return measure(measured, new HashMap<>());
    }

    /** What the agents have been given beyond the scenario's reward and observation. */
    public List<String> aids() {
        return firstUser.aids();
    }

    private Outcome measure(Tracker measured, Map<String, Curve> curves) {
        playUntil(environment.schedule().slots(), measured);
        Map<String, Double> columns = measured.endStretch();
        measured.curves().forEach((name, curve) -> {
            if (curves.put(name, curve) != null) {
                throw Trackers.trackedTwice(name);
            }
        });
        return new Outcome(columns, curves).withAids(aids());
    }

    /** The mean number of gradient steps that an agent has taken. */
    public double updates() {
        return Arrays.stream(agents).mapToLong(Agent::updates).average().orElseThrow();
    }

    @Override
    public void close() {
        Arrays.stream(agents).forEach(Agent::close);
    }

    private Tracker freshTrackers(Supplier<List<Tracker>> further) {
        return Tracker.all(Stream.concat(Stream.of(environment.columns()), further.get().stream())
                .toList());
    }

    private void playUntil(long slot, Tracker tracker) {
        while (environment.slot() < slot) {
            step();
            tracker.observe(environment);
        }
    }

    /** {@link #step} does this when it is due. Call it sooner to see the first observation of the next episode. */
    public void startEpisode() {
        started = true;
        if (environment.ended()) {
            environment.nextEpisode();
        }
        for (int user = 0; user < agents.length; user++) {
            agents[user].startEpisode(views[user]);
        }
    }

    private void reportProgress() {
        userSlotsToReport -= agents.length + ENVIRONMENT_USERS;
        if (userSlotsToReport < 0) {
            userSlotsToReport = USER_SLOTS_PER_REPORT;
            progress.report(environment.slot() / (double) environment.schedule().slots());
        }
    }
}
