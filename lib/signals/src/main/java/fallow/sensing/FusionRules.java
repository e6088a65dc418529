package fallow.sensing;

import fallow.experiment.RunContext;
import fallow.sensing.fusion.BayesRule;
import fallow.sensing.fusion.KMeansRule;
import fallow.sensing.fusion.LinearSvm;
import fallow.sensing.fusion.MixtureRule;
import fallow.sensing.fusion.NearestNeighbours;
import fallow.sensing.fusion.RbfSvm;
import fallow.sensing.fusion.Vote;
import java.util.List;
import java.util.Optional;

/** The methods of a {@link SensorNetwork}. */
public final class FusionRules {
    private FusionRules() {}

    /** All built-in rules, with default settings. */
    public static List<FusionRule> fusionRules() {
        return List.of(bayes(), svmLinear(), svmRbf(), knn(), kmeans(), gmm(), or(), and(), majority());
    }

    public static FusionRule bayes() {
        return new BayesRule();
    }

    public static LinearSvm svmLinear() {
        return new LinearSvm(1, false);
    }

    public static RbfSvm svmRbf() {
        return new RbfSvm(1, Optional.empty(), true);
    }

    public static NearestNeighbours knn() {
        return new NearestNeighbours(15, false);
    }

    public static KMeansRule kmeans() {
        return new KMeansRule(2, true);
    }

    public static MixtureRule gmm() {
        return new MixtureRule(Optional.empty());
    }

    public static Vote or() {
        return new Vote(Vote.Quorum.OR, Optional.empty());
    }

    public static Vote and() {
        return new Vote(Vote.Quorum.AND, Optional.empty());
    }

    public static Vote majority() {
        return new Vote(Vote.Quorum.MAJORITY, Optional.empty());
    }

    /** A rule of your own, such as {@code fusion("first", training -> FusionModel.perReport(y -> y[0] - 1.3))}. */
    public static FusionRule fusion(String name, FusionRule.Trainer trainer) {
        return new Own(name, trainer);
    }

    private record Own(String name, FusionRule.Trainer trainer) implements FusionRule {
        @Override
        public FusionModel train(SensorNetwork network, Reports training, RunContext run) {
            return trainer.train(training);
        }
    }
}
