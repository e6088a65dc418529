package fallow.hetnet;

import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.input.Require;
import fallow.input.Settings;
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
        requireFits(downlink.deployment().net(), run.budget(), Learners.meanActions(downlink.deployment()));
        return Learners.train(
                (features, actions, random) -> new TableQ(features, actions),
                settings(learningRate, gamma, exploreShare, finalEpsilon),
                downlink,
                run);
    }

    @Override
    public void check(Hetnet net, Budget budget) {
        requireFits(net, budget, net.channels());
    }

    @Override
    public double estimatedSeconds(Hetnet net, Budget budget) {
        return 1e-7 * net.users() * net.users() * budget.trainingSlots(Training.USUAL_SLOTS);
    }

    private void requireFits(Hetnet net, Budget budget, double actions) {
        double states = Math.min(Math.pow(2, net.users()), budget.trainingSlots(Training.USUAL_SLOTS));
        // A row's key and two map entries, and its values in the table and in the target.
        double rowBytes = 160 + net.users() / 8.0 + 2 * Float.BYTES * actions;
        Require.memory(name(), net.users() * states * rowBytes, "users or the training slots");
    }

    private static QSettings settings(double learningRate, double gamma, double exploreShare, double finalEpsilon) {
        return new QSettings(1, 1, learningRate, false, gamma, 1, 1, exploreShare, finalEpsilon, 0, false, false);
    }
}
