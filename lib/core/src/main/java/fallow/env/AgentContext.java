package fallow.env;

import fallow.experiment.Budget;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What an agent knows before a run starts. Anything more is a {@link #capability} that it asks for by name. */
public final class AgentContext {
    private final int user;
    private final int users;
    private final Spaces spaces;
    private final Schedule schedule;
    private final RunContext run;
    private final @Nullable Environment environment;
    private final @Nullable NetworkReward ownReward;

    private AgentContext(
            int user,
            int users,
            Spaces spaces,
            Schedule schedule,
            RunContext run,
            @Nullable Environment environment,
            @Nullable NetworkReward ownReward) {
        this.ownReward = ownReward;
        this.user = user;
        this.users = users;
        this.spaces = spaces;
        this.schedule = schedule;
        this.run = run;
        this.environment = environment;
    }

    /** One for each user of an environment. */
    public static List<AgentContext> of(Environment environment, RunContext run) {
        int users = environment.users();
        Schedule schedule = environment.schedule();
        return IntStream.range(0, users)
                .mapToObj(user ->
                        new AgentContext(user, users, environment.spaces(user), schedule, run, environment, null))
                .toList();
    }

    /** One outside any run, for estimating an agent's size or checking its saved parameters. */
    public static AgentContext detached(int users, Spaces spaces, Schedule schedule, Budget budget) {
        return new AgentContext(0, users, spaces, schedule, new RunContext(0, budget, Progress.NONE), null, null);
    }

    /** The same for an agent that is to learn no more. */
    public AgentContext withoutTraining() {
        return new AgentContext(user, users, spaces, schedule.withoutTraining(), run, environment, ownReward);
    }

    /** The same for an agent that is told this reward in place of the scenario's. */
    public AgentContext rewardedBy(NetworkReward reward) {
        return new AgentContext(user, users, spaces, schedule, run, environment, reward);
    }

    public boolean hasOwnReward() {
        return ownReward != null;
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

    /** For how many slots, from the first, it may learn and explore. */
    public int trainingSlots() {
        return schedule.trainingSlots();
    }

    /** The length of an episode, or {@link Schedule#ENDLESS}. */
    public int episodeSlots() {
        return schedule.episodeSlots();
    }

    /** See {@link Environment#usualClashPenalty}. A reward of the user's own has none. */
    public double usualClashPenalty() {
        return environment == null || ownReward != null ? 0 : environment.usualClashPenalty();
    }

    /** The run's seed, budget and progress bar, for lengthy work of a method's own. */
    public RunContext run() {
        return run;
    }

    /** A stream that depends on the seed, this user and the purpose alone. */
    public SplittableRandom random(String purpose) {
        return run.random("policy " + purpose, user);
    }

    /** Knowledge beyond the user's own, such as {@link RewardBroadcast} or {@link TeamEffects}. */
    public <T> T capability(Class<T> type) {
        if (environment == null || !type.isInstance(environment)) {
            throw new BadInputException("it needs " + type.getSimpleName() + ", which this system does not offer");
        } else if (ownReward != null && type == TeamEffects.class) {
            throw new BadInputException(
                    "it learns from what each action not taken would have earned, which a reward given by"
                            + " rewardedBy cannot tell; use dqn or mappo, or change the scenario's reward");
        } else if (ownReward != null && type == RewardBroadcast.class) {
            return type.cast(sumOf(ownReward, environment));
        }
        return type.cast(environment);
    }

    private static RewardBroadcast sumOf(NetworkReward reward, Environment environment) {
        return () -> {
            double sum = 0;
            for (int user = 0; user < environment.users(); user++) {
                sum += reward.of(environment, user);
            }
            return sum;
        };
    }
}
