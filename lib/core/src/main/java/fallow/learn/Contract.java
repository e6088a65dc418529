package fallow.learn;

import fallow.env.Environment;
import fallow.env.Loop;
import fallow.env.SlottedScenario;
import fallow.experiment.Budget;
import fallow.experiment.Job;
import fallow.experiment.Outcome;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.experiment.Workers;
import fallow.input.BadInputException;
import fallow.input.Json;
import fallow.input.Require;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Checks in a moment that a scenario or method, yours or Fallow's, keeps the rules that results rely on. */
public final class Contract {
    private static final Budget SHORT = new Budget(Optional.of(2000), Optional.of(500), false);
    private static final int REPLAYED_SLOTS = 300;
    private static final String REMEDY =
            ". Draw only from the random stream that you are handed, and keep state only in"
                    + " objects made afresh for each run, by agent(name, seat -> ...) or band.primary((chains, random) -> ...)";

    private Contract() {}

    /** Checks a scenario's environment, with any reward or primary users of your own. */
    public static String check(SlottedScenario scenario) {
        String who = "the scenario's own code";
        requireRepeatable(scenario, Learners.random(), who);
        Environment environment = scenario.environment(1, SHORT);
        List<Object> first = course(environment);
        environment.reset(2);
        course(environment);
        environment.reset(1);
        if (!course(environment).equals(first)) {
            throw new BadInputException(who + " gives another result after reset(1)" + REMEDY);
        }
        if (!Json.outline(scenario.drawn(1).drawn(2)).equals(Json.outline(scenario.drawn(1)))) {
            throw new BadInputException(who + " draws again in drawn(1).drawn(2); keep what has been drawn");
        }
        environment.reset(1);
        if (environment.falsifyUnseen() && !course(environment).equals(first)) {
            throw new BadInputException(who + " lets users observe what the scenario hides from them");
        }
        return "The scenario keeps the contract: finite observations and rewards, and the same result for the same seed.";
    }

    /** Checks a method on this scenario and its extremes, such as a band with every channel busy or idle. */
    public static String check(SlottedScenario scenario, Strategy method) {
        check(scenario);
        new Job<>(scenario, method, 1, SHORT).check();
        requireRepeatable(scenario, method, method.name());
        requireWithinScope(scenario, method);
        var extremes = new TreeMap<>(scenario.extremes());
        extremes.forEach((words, extreme) -> run(extreme, method, 1, method.name() + ", " + words));
        return method.name() + " keeps the contract: valid actions"
                + (extremes.isEmpty() ? "" : ", also " + String.join(" and ", extremes.keySet()))
                + ", and the same result for the same seed, alone or beside other runs.";
    }

    /** All that the users see and earn while they act at random. */
    private static List<Object> course(Environment environment) {
        List<Object> course = new ArrayList<>();
        var random = new SplittableRandom(1);
        int[] actions = new int[environment.users()];
        double[] amounts = new double[actions.length];
        while (environment.slot() < REPLAYED_SLOTS && !environment.cut()) {
            if (environment.ended()) {
                environment.nextEpisode();
            }
            Arrays.setAll(actions, user -> anyAllowed(environment, user, random));
            Arrays.setAll(
                    amounts,
                    user -> environment
                            .spaces(user)
                            .amount()
                            .map(range -> range.at(random.nextDouble()))
                            .orElse(0.0));
            environment.step(actions, amounts);
            for (int user = 0; user < actions.length; user++) {
                float[] observation = environment.observation(user);
                double sum = environment.reward(user);
                for (float entry : observation) {
                    sum += entry;
                }
                if (!Double.isFinite(sum)) {
                    throw Require.refusal("an observation or reward in slot " + environment.slot(), sum, "finite");
                }
                course.add(List.of(Arrays.hashCode(observation), environment.reward(user), environment.active(user)));
            }
        }
        return course;
    }

    private static int anyAllowed(Environment environment, int user, SplittableRandom random) {
        int[] allowed = IntStream.range(0, environment.spaces(user).actions())
                .filter(action -> environment.allowed(user, action))
                .toArray();
        return allowed.length == 0 ? Environment.NO_ACTION : allowed[random.nextInt(allowed.length)];
    }

    private static void requireWithinScope(SlottedScenario scenario, Strategy method) {
        try (Loop loop = method.start(scenario, new RunContext(1, SHORT, Progress.NONE))) {
            if (loop.environment().falsifyUnseen()) {
                Map<String, Double> falsified = loop.run(List::of).metrics();
                if (!run(scenario, method, 1, method.name())
                        .metrics()
                        .entrySet()
                        .containsAll(falsified.entrySet())) {
                    throw new BadInputException(method.name() + " sees beyond its scope: it acts otherwise when only"
                            + " what the scenario hides from it is changed");
                }
            }
        }
    }

    private static void requireRepeatable(SlottedScenario scenario, Strategy method, String who) {
        Outcome first = run(scenario, method, 1, who);
        run(scenario, method, 2, who);
        if (!run(scenario, method, 1, who).equals(first)) {
            throw new BadInputException(who + " gives another result when seed 1 is run again" + REMEDY);
        }
        List<Workers.Task<Outcome>> together = LongStream.of(1, 2, 1, 3)
                .mapToObj(seed -> new Workers.Task<Outcome>(1, unused -> run(scenario, method, seed, who)))
                .toList();
        List<Outcome> outcomes = Workers.run("contract", together.size(), together);
        if (!outcomes.get(0).equals(first) || !outcomes.get(2).equals(first)) {
            throw new BadInputException(who + " gives another result when other runs go on beside it" + REMEDY);
        }
    }

    private static Outcome run(SlottedScenario scenario, Strategy method, long seed, String who) {
        try {
            return method.run(scenario, new RunContext(seed, SHORT, Progress.NONE));
        } catch (CancellationException interrupt) {
            throw interrupt;
        } catch (RuntimeException fault) {
            throw new BadInputException(
                    who + " fails: " + (fault instanceof BadInputException ? fault.getMessage() : fault), fault);
        }
    }
}
