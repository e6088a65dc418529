package fallow.learn;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.SlottedScenario;
import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.input.Internal;
import java.util.List;

/**
 * A method that trains on one scenario and is measured on another. Each seed has its own training, so the interval
 * over seeds is the method's.
 *
 * @param learnsOn whether the agents go on learning where they are measured
 */
public record Transfer(
        @Internal Strategy inner,
        SlottedScenario trainedOn,
        @Internal boolean learnsOn) implements Wrapper {
    /** The share of the progress bar that the first training gets. */
    private static final double TRAINING_SHARE = 0.9;

    /** The same method, whose agents then train for as long again on the experiment's scenario. */
    public Transfer trainOn() {
        return new Transfer(inner, trainedOn, true);
    }

    @Override
    public List<? extends Agent<?>> agents(List<AgentContext> users) {
        if (users.get(0).isRestored()) {
            // These agents were kept after both trainings, so the first is not repeated.
            return inner.agents(users);
        }
        users.get(0).noteAid(learnsOn ? "first trained on another scenario" : "trained on another scenario");
        RunContext run = users.get(0).run().part(0, learnsOn ? 0.5 : TRAINING_SHARE);
        return run.once(List.of("training", inner, trainedOn), () -> TrainedAgents.train(inner, trainedOn, run))
                .restored(inner, users, learnsOn);
    }

    @Override
    public boolean onlyDescribes() {
        return true;
    }

    @Override
    public boolean trains() {
        return learnsOn;
    }

    @Override
    public void check(SlottedScenario scenario, Budget budget) {
        inner.check(trainedOn, budget);
        int users = (inner.sharesParameters(trainedOn.spaces()) ? scenario : trainedOn).userCount();
        var training = TrainedAgents.Training.on(trainedOn, List.of(), false);
        TrainedAgents.requireFits(training, users, scenario, name());
        Wrapper.super.check(scenario, budget);
    }

    @Override
    public AgentCost cost(AgentContext user) {
        AgentCost training = AgentCost.ofRun(inner, trainedOn, user.run().budget());
        return inner.cost(user.restored(learnsOn)).plus(training.times(1.0 / user.users()));
    }
}
