package fallow.python;

import fallow.env.Environment;
import fallow.env.SlottedScenario;
import fallow.experiment.Budget;
import fallow.experiment.Experiment;
import fallow.experiment.Job;
import fallow.experiment.Method;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.learn.Strategy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.LongStream;

/** Scores a Python policy on the caller's thread, and then enters its runs in an experiment beside the baselines. */
public final class Evaluation {
    /** One seed's policies in Python, which read and write the {@link Exchange}. */
    public interface Policies {
        void startEpisode();

        /** Turns the observations into actions. */
        void choose();

        /** Takes the rewards and the next observations. */
        void outcome();

        /** Called often, so that Python can raise KeyboardInterrupt. */
        void heartbeat();
    }

    /**
     * @param remembers whether the policy may depend on more than its last observation
     * @param trainedOnce see {@link Method#trainedOnce}
     */
    record Options(
            String name,
            boolean remembers,
            boolean trainedOnce,
            List<String> baselines,
            int seeds,
            long firstSeed,
            Optional<Integer> slots,
            Optional<Integer> evalSlots,
            Optional<Path> store) {}

    public final Exchange exchange;

    private final Game game;
    private final Options options;
    private final Budget budget;
    private final List<Strategy> baselines;
    private final Experiment<SlottedScenario> experiment;
    private final Map<Long, Job.Finished> played = new HashMap<>();

    /** Refuses all that it can now, and not after the policy has played. */
    public Evaluation(Game game, String json) {
        this.game = game;
        options = Game.options(json, Options.class);
        budget = new Budget(options.slots, options.evalSlots, false);
        exchange = new Exchange(game.scenario.spaces(), game.guests());
        baselines = options.baselines.stream().map(game::method).toList();
        Experiment<SlottedScenario> chosen =
                Experiment.on(game.scenario).seeds(options.seeds).firstSeed(options.firstSeed);
        chosen = options.slots.map(chosen::slots).orElse(chosen);
        chosen = options.evalSlots.map(chosen::evalSlots).orElse(chosen);
        experiment = options.store.map(chosen::store).orElse(chosen);
        experiment.check(withBaselines(
                game.with(new Guests(exchange, 0, unused -> false)).named(options.name)));
        options.store.ifPresent(Evaluation::requireWritable);
    }

    public long[] seeds() {
        return LongStream.range(0, options.seeds)
                .map(index -> options.firstSeed + index)
                .toArray();
    }

    /**
     * Plays one seed's run.
     *
     * @param learns whether the policies are told each outcome. If not, their training slots show no learning
     */
    public void play(long seed, int firstSlot, Policies policies, boolean learns) {
        Strategy all = game.with(new Guests(exchange, 0, new Guests.Player() {
            @Override
            public boolean choose(Environment environment) {
                if (environment.slot() < firstSlot) {
                    return false;
                }
                for (int user = 0; user < exchange.rows; user++) {
                    exchange.show(user, environment, user);
                }
                policies.choose();
                exchange.requireValidActions(exchange.rows);
                return true;
            }

            @Override
            public void outcome(Environment environment) {
                if (learns) {
                    for (int user = 0; user < exchange.rows; user++) {
                        exchange.show(user, environment, user);
                        exchange.showOutcome(user, environment.reward(user), false, false);
                    }
                    policies.outcome();
                }
            }

            @Override
            public void startEpisode() {
                if (options.remembers) {
                    policies.startEpisode();
                }
            }
        }));
        all = game.hasOthers() ? all.track("own_reward", Evaluation::rewardOfUserZero) : all;
        long startNanos = System.nanoTime();
        Outcome outcome = all.run(game.scenario, new RunContext(seed, budget, share -> policies.heartbeat()));
        double seconds = (System.nanoTime() - startNanos) / 1e9;
        played.put(seed, new Job.Finished(learns ? outcome : withoutLearningCurves(outcome), seconds));
    }

    /** Runs the baselines, and gives the CSV of all rows. */
    public Future<String> finish() {
        var policy = new Job.DoneElsewhere<SlottedScenario>(options.name, "Python", played, options.trainedOnce);
        return inBackground(() -> experiment.run(withBaselines(policy)).csv());
    }

    /** Calls to Python are slow, so its users rest through the training slots where those leave no trace. */
    public Future<Integer> firstSlotOfPolicy(long seed) {
        return inBackground(() -> {
            Environment world = game.scenario.environment(seed, budget);
            if (world.schedule().evaluationSlots() > 0 && !game.hasOthers() && !options.remembers) {
                world.skipTraining();
            }
            return world.slot();
        });
    }

    /** On a thread that cancelling interrupts, so that Python can wait for it and still notice Ctrl-C. */
    private static <T> Future<T> inBackground(Callable<T> task) {
        var work = new FutureTask<>(task);
        var thread = new Thread(work, "fallow-evaluation");
        thread.setDaemon(true);
        thread.start();
        return work;
    }

    private List<Method<SlottedScenario>> withBaselines(Method<SlottedScenario> policy) {
        List<Method<SlottedScenario>> methods = new ArrayList<>(List.of(policy));
        methods.addAll(baselines);
        return methods;
    }

    private static double rewardOfUserZero(Environment environment) {
        return environment.lastAction(0) == Environment.NO_ACTION ? Double.NaN : environment.reward(0);
    }

    private static Outcome withoutLearningCurves(Outcome outcome) {
        var curves = new HashMap<>(outcome.curves());
        curves.keySet().removeAll(outcome.metrics().keySet());
        return new Outcome(outcome.metrics(), curves);
    }

    private static void requireWritable(Path store) {
        try {
            if (!Files.isWritable(Files.createDirectories(store))) {
                throw new BadInputException(store + ": it cannot be written");
            }
        } catch (IOException fault) {
            throw FileAccess.failure(store, fault);
        }
    }
}
