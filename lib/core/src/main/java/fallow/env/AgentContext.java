package fallow.env;

import fallow.experiment.Budget;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What an agent knows before a run starts. Anything more is a {@link #capability} that it asks for by name. A wrapper
 * changes what its inner method knows by handing it a changed copy.
 */
public final class AgentContext implements Cloneable {
    private final int user;
    private final int users;
    private final RunContext run;
    private final @Nullable Environment environment;

    /** Of all users in the run. */
    private final Set<String> aids;

    private Spaces spaces;
    private Schedule schedule;
    private Map<Class<?>, Supplier<?>> replaced = Map.of();
    private @Nullable NetworkReward ownReward;
    private boolean restored;

    private AgentContext(
            int user,
            int users,
            Spaces spaces,
            Schedule schedule,
            RunContext run,
            @Nullable Environment environment,
            Set<String> aids) {
        this.user = user;
        this.users = users;
        this.spaces = spaces;
        this.schedule = schedule;
        this.run = run;
        this.environment = environment;
        this.aids = aids;
    }

    /** One for each user of an environment. */
    static List<AgentContext> of(Environment environment, RunContext run) {
        int users = environment.users();
        Schedule schedule = environment.schedule();
        Set<String> aids = new TreeSet<>();
        return IntStream.range(0, users)
                .mapToObj(user ->
                        new AgentContext(user, users, environment.spaces(user), schedule, run, environment, aids))
                .toList();
    }

    /** One outside any run, for estimating an agent's size or checking its saved parameters. */
    public static AgentContext detached(int users, Spaces spaces, Schedule schedule, Budget budget) {
        return new AgentContext(
                0, users, spaces, schedule, new RunContext(0, budget, Progress.NONE), null, new TreeSet<>());
    }

    /** Which user this is, from 0. */
    public int user() {
        return user;
    }

    public int users() {
        return users;
    }

    public Spaces spaces() {
        return spaces;
    }

    /**
     * For how many slots, from the first, it may learn and explore. An agent that asks is one that learns, and so is
     * refused where there are none, unless it starts from trained parameters.
     */
    public int trainingSlots() {
        if (schedule.trainingSlots() == 0 && !restored && environment != null) {
            throw new BadInputException("it must learn, and has no training slots; leave out slots(0) or --slots 0,"
                    + " since trained agents skip the training by themselves");
        }
        return schedule.trainingSlots();
    }

    /** The most slots in an episode, or {@link Schedule#ENDLESS}. */
    public int episodeSlots() {
        return schedule.episodeSlots();
    }

    /** The discount that suits this problem, for a learner that otherwise has {@code usual}. */
    public double suitedGamma(double usual) {
        if (spaces.has(Spaces.Trait.NO_AFTEREFFECTS)) {
            return 0;
        }
        // It looks a fifth of an episode ahead, kept from 10 to 100 slots.
        double ofEpisode = Math.min(0.99, Math.max(0.9, 1 - 5.0 / episodeSlots()));
        return spaces.has(Spaces.Trait.WHOLE_EPISODES) ? ofEpisode : usual;
    }

    /** The run's seed, budget and progress bar, for lengthy work of a method's own. */
    public RunContext run() {
        return run;
    }

    /** A stream that depends on the seed, this user and the purpose alone. */
    public SplittableRandom random(String purpose) {
        return run.random("policy " + purpose, user);
    }

    /** Knowledge beyond the user's own, such as {@link RewardBroadcast} or {@link TeamEffects}. Results show it. */
    public <T> T capability(Class<T> type) {
        T offered = simulator(type);
        noteAid(
                type == TeamEffects.class
                        ? TeamEffects.AID
                        : type == RewardBroadcast.class ? "sum of rewards" : "sees " + type.getSimpleName());
        return offered;
    }

    /** As {@link #capability}, for a system's own baselines and adapters, whose manual says what they know. */
    public <T> T simulator(Class<T> type) {
        Supplier<?> replacement = replaced.get(type);
        if (replacement != null) {
            return type.cast(replacement.get());
        }
        return Optional.ofNullable(environment)
                .flatMap(running -> running.offer(type))
                .orElseThrow(() -> new BadInputException(
                        "it needs " + type.getSimpleName() + ", which this system does not offer"));
    }

    /** Has the results say that the method was given this, beyond the scenario's reward and observation. */
    public void noteAid(String name) {
        aids.add(name);
    }

    /** All that any user of the run has been given so far. */
    public List<String> aids() {
        return List.copyOf(aids);
    }

    /** The reward that the user is told for the last slot, before any wrapper adds to it or takes from it. */
    public double plainReward() {
        Environment running = Objects.requireNonNull(environment);
        return ownReward == null ? running.reward(user) : ownReward.of(running, user);
    }

    public boolean hasOwnReward() {
        return ownReward != null;
    }

    /** The same for an agent whose {@link #plainReward} is this one. */
    public AgentContext rewardedBy(NetworkReward reward) {
        return changed(next -> next.ownReward = reward);
    }

    /** The same for an agent that starts from trained parameters, and either learns on or not. */
    public AgentContext restored(boolean learnsOn) {
        return changed(next -> {
            next.restored = true;
            next.schedule = learnsOn ? schedule : schedule.withoutTraining();
        });
    }

    /** Whether the agent will be given trained parameters before its first slot. */
    public boolean isRestored() {
        return restored;
    }

    public AgentContext withSpaces(Spaces shown) {
        return changed(next -> next.spaces = shown);
    }

    /** The same for an agent that gets this when it asks for a capability. The supplier may refuse. */
    public <T> AgentContext withCapability(Class<T> type, Supplier<? extends T> supplier) {
        Map<Class<?>, Supplier<?>> all = new HashMap<>(replaced);
        all.put(type, supplier);
        return changed(next -> next.replaced = all);
    }

    private AgentContext changed(Consumer<AgentContext> change) {
        try {
            var next = (AgentContext) clone();
            change.accept(next);
            return next;
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
