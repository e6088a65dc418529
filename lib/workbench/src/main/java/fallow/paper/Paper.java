package fallow.paper;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import fallow.experiment.Experiment;
import fallow.experiment.Results;
import fallow.experiment.Scenarios;
import fallow.input.Json;
import fallow.learn.Strategy;
import fallow.learn.value.QLearning;
import fallow.nn.Optimizer;
import fallow.sharing.Band;
import fallow.sharing.Methods;
import fallow.sharing.Reward;
import java.util.List;

/**
 * The paper's scenarios. What it leaves out was fitted so that the baselines land on its Random and Greedy rows, and
 * each seed draws its own channels and positions, so that intervals cover that unknown too.
 */
public final class Paper {
    /** Far below any real receiver's noise, but the published rewards of about 30 bit/s/Hz need it. */
    private static final double NOISE_DBM = -162;

    private Paper() {}

    /** The methods that the paper compares. */
    public static List<Strategy> methods() {
        return List.of(Methods.dqn(), Methods.drqn(), Methods.random(), Methods.greedy(), Methods.aloha());
    }

    /** Table 1 and Figures 4–6: 15 channels and one user at 20 mW. */
    public static Band singleUser() {
        return single(15);
    }

    /** Table 2 and Figures 7–9: 8 channels and 4 users with three power levels, active 30% of the time. */
    public static Band multipleUsers() {
        return multiple(8, 4);
    }

    /** Figure 1: 8 channels and 3 users. */
    public static Band layout() {
        return multiple(8, 3);
    }

    /** One user on 10 channels, against the collision penalty C. */
    public static Experiment<Band> table3() {
        return Experiment.on(bandOfTable(3)).vary("collisionPenalty", 3, 30, 300);
    }

    /** 3 users on 8 channels, against the success bonus C₂. */
    public static Experiment<Band> tables4And5() {
        return Experiment.on(bandOfTable(4)).vary("successBonus", 3, 30, 300);
    }

    /** 6 users on 3 channels, against the active rate. */
    public static Experiment<Band> table6() {
        return Experiment.on(bandOfTable(6)).vary("activeRate", 1, 0.5, 0.2);
    }

    /**
     * A learner with the settings that the paper states: plain gradient descent at a constant rate of 1e-6, on raw
     * rewards, one transition or sequence at a time. Over the run it sees as many transitions as there are slots.
     */
    public static QLearning asPublished(QLearning learner) {
        return learner.optimizer(Optimizer.SGD)
                .learningRate(1e-6)
                .gamma(0.9)
                .set("decayRate", false)
                .set("scaleRewards", false)
                .batch(1)
                .updateEverySlots(learner.model().steps())
                .named(learner.name() + " as published");
    }

    /** The band of Table 3, 4, 5 or 6, each of which varies one of its settings. */
    static Band bandOfTable(int table) {
        return switch (table) {
            case 3 -> single(10);
            case 4, 5 -> layout();
            default -> multiple(3, 6);
        };
    }

    /** Whether the results come from this band, apart from the settings that they vary. */
    static boolean cameFrom(Results results, Band band) {
        // One point of a sweep, picked with where(), has a setting that the provenance's scenario does not show.
        boolean wholeSweep =
                results.provenance().varied().size() == results.varied().size();
        return wholeSweep
                && without(results.varied(), results.provenance().scenario())
                        .equals(without(results.varied(), Scenarios.toJson(band).toString()));
    }

    private static JsonNode without(List<String> settings, String scenario) {
        JsonNode tree = Json.literal(scenario);
        settings.forEach(setting -> tree.findParents(setting).forEach(group -> ((ObjectNode) group).remove(setting)));
        return tree;
    }

    private static Band single(int channels) {
        return Band.markov(channels).powersMw(20).noiseDbm(NOISE_DBM).reward(Reward.capacity(3));
    }

    private static Band multiple(int channels, int users) {
        return Band.markov(channels)
                .users(users)
                .activeRate(0.3)
                .powersMw(1, 10, 100)
                .noiseDbm(NOISE_DBM)
                .reward(Reward.threshold(25, 30, 1, 90));
    }
}
