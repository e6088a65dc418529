package fallow.hetnet;

import fallow.experiment.RunContext;
import java.util.List;
import java.util.Map;

/** The metrics of a stretch of slots, each a mean over users and slots. */
final class Tally {
    static final List<String> METRICS = List.of("utility", "satisfied");
    private static final int USUAL_EVALUATION_SLOTS = 1000;

    private double rewards;
    private long satisfied;
    private long samples;

    static Tally evaluate(Controller controller, Downlink downlink, RunContext run) {
        int slots = run.budget().evaluationSlots(USUAL_EVALUATION_SLOTS);
        var tally = new Tally();
        for (int slot = 0; slot < slots; slot++) {
            controller.request(downlink);
            downlink.step();
            tally.add(downlink);
            run.progress().report(Training.SHARE_OF_RUN + (1 - Training.SHARE_OF_RUN) * slot / slots);
        }
        return tally;
    }

    void add(Downlink downlink) {
        for (int user = 0; user < downlink.users(); user++) {
            rewards += downlink.reward(user);
            satisfied += downlink.satisfied(user) ? 1 : 0;
        }
        samples += downlink.users();
    }

    Map<String, Double> metrics() {
        return Map.of("utility", rewards / samples, "satisfied", (double) satisfied / samples);
    }
}
