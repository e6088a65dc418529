package fallow.hetnet;

import fallow.experiment.Budget;
import fallow.experiment.Footprint;
import fallow.experiment.RunContext;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.rl.QAgent;
import fallow.rl.QSettings;
import fallow.rl.TableQ;

/** A Q-table for each user, updated from each slot as it happens. The settings are those of {@link QSettings}. */
public record TableLearners(double learningRate, double gamma, double exploreShare, double finalEpsilon)
        implements Association {
    public TableLearners {
        Require.positive("learningRate", learningRate, 1);
        settings(learningRate, gamma, exploreShare, finalEpsilon);
    }

    /** A copy with any one setting changed, as in {@code set("gamma", 0.9)}. */
    public TableLearners set(String setting, Object value) {
        return Settings.with(this, setting, value);
    }

    @Override
    public String name() {
        return "q-learning";
    }

    @Override
    public Controller prepare(Downlink downlink, RunContext run) {
        footprint(downlink.deployment().net(), run.budget(), Learners.meanActions(downlink.deployment()))
                .requireFitsOneRun(name());
        return Learners.train(
                (features, actions, random) -> new TableQ(features, actions),
                settings(learningRate, gamma, exploreShare, finalEpsilon),
                downlink,
                run);
    }

    @Override
    public Footprint footprint(Hetnet net, Budget budget) {
        return footprint(net, budget, net.channels());
    }

    @Override
    public double estimatedSeconds(Hetnet net, Budget budget) {
        return 1e-7 * net.users() * net.users() * budget.trainingSlots(Training.USUAL_SLOTS);
    }

    private Footprint footprint(Hetnet net, Budget budget, double actions) {
        int slots = budget.trainingSlots(Training.USUAL_SLOTS);
        var task = new QAgent.Task(net.users(), (int) actions, 1, false, slots);
        double bytes = task.bytes(settings(learningRate, gamma, exploreShare, finalEpsilon), 0, 0)
                + TableQ.bytes(task.features(), task.actions(), slots);
        return new Footprint(net.users() * bytes, "users or the training slots");
    }

    private static QSettings settings(double learningRate, double gamma, double exploreShare, double finalEpsilon) {
        return new QSettings(1, 1, learningRate, false, gamma, 1, 1, exploreShare, finalEpsilon, 0, false, false);
    }
}
