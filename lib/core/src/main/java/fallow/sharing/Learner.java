package fallow.sharing;

import fallow.experiment.Alone;
import fallow.experiment.Budget;
import fallow.experiment.Footprint;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.nn.Optimizer;
import fallow.nn.VectorModule;
import fallow.rl.QAgent;
import fallow.rl.QFunction;
import fallow.rl.QSettings;
import fallow.rl.TableQ;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Q-learning with one function per user. Each method that takes a value gives a changed copy.
 *
 * @param tries how often a team starts afresh before it goes on with its best try; only the team objective
 *     can judge them, so the others make one
 */
public record Learner(String name, QModel model, QSettings learning, Objective objective, int tries)
        implements SharingMethod {

    public Learner {
        Require.between("tries", tries, 1, 1000);
    }

    /** Changes any setting by its name, as {@code --set} does. */
    public Learner set(String setting, Object value) {
        return Settings.with(this, setting, value);
    }

    @Override
    public Learner named(String newName) {
        return new Learner(newName, model, learning, objective, tries);
    }

    public Learner hidden(int units) {
        return set("hidden", units);
    }

    public Learner batch(int size) {
        return set("batch", size);
    }

    public Learner updateEverySlots(int slots) {
        return set("updateEverySlots", slots);
    }

    public Learner sequenceLength(int slots) {
        return set("sequenceLength", slots);
    }

    public Learner learningRate(double rate) {
        return set("learningRate", rate);
    }

    public Learner optimizer(Optimizer rule) {
        return set("optimizer", rule);
    }

    public Learner gamma(double discount) {
        return set("gamma", discount);
    }

    /** The same learner around another Q-function, such as a Deeplearning4j network. */
    public Learner network(QFunction.Design design) {
        return new Learner(name, new QModel.Own(design, model.steps()), learning, objective, tries);
    }

    /** Trains as that seed of an experiment does, and keeps the agents. */
    public TrainedAgents train(Band band, long seed) {
        return train(band, seed, Budget.standard());
    }

    public TrainedAgents train(Band band, long seed, int slots) {
        Budget standard = Budget.standard();
        return train(band, seed, new Budget(Optional.of(slots), standard.evalSlots(), standard.quick()));
    }

    private TrainedAgents train(Band band, long seed, Budget budget) {
        return Alone.run(this, band, seed, budget, run -> {
            var simulator = new Simulator(new World(band, run), this::policy);
            simulator.train();
            List<QFunction> functions = new ArrayList<>();
            for (int user = 0; user < band.userCount(); user++) {
                var policy = (LearningPolicy) simulator.policies[user];
                policy.arrive(simulator.observations[user]);
                functions.add(policy.tries.function.copy());
            }
            return new TrainedAgents(this, Shape.of(band), functions);
        });
    }

    @Override
    public Policy policy(Seat seat) {
        return new LearningPolicy(this, seat);
    }

    @Override
    public void check(Band band, Budget budget) {
        VectorModule.require();
    }

    @Override
    public Footprint footprint(Band band, Budget budget) {
        QAgent.Task task = task(Shape.of(band), World.trainingSlots(budget));
        double weights = model.weights(task.features(), task.actions());
        double bytes = band.userCount() * task.bytes(learning, weights, model.units());
        if (!(model instanceof QModel.Table)) {
            return new Footprint(bytes, "users, memory, hidden or batch");
        }
        for (int user = 0; user < band.userCount(); user++) {
            bytes += TableQ.bytes(task.features(), task.actions(), band.activeRateOf(user) * task.trainingSlots());
        }
        return new Footprint(bytes, "users, channels or the training slots");
    }

    @Override
    public double estimatedSeconds(Band band, Budget budget) {
        QAgent.Task task = task(Shape.of(band), World.trainingSlots(budget));
        double rowsPerSlot = 1 + (double) learning.batch() * model.steps() / learning.updateEverySlots();
        double secondsPerRow = 1e-7 + 6e-11 * model.weights(task.features(), task.actions());
        return SharingMethod.super.estimatedSeconds(band, budget)
                + secondsPerRow * rowsPerSlot * task.trainingSlots() * band.userCount();
    }

    QAgent.Task task(Shape shape, int trainingSlots) {
        return new QAgent.Task(
                objective.features(shape),
                shape.actions(),
                model.steps(),
                objective != Objective.SELFISH,
                trainingSlots);
    }
}
