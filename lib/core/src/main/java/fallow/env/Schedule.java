package fallow.env;

import fallow.experiment.Budget;
import fallow.input.Require;

/**
 * The length of a run: agents learn and explore in its training slots, and are measured in those that follow.
 * Where none follow, the run is online, and all its slots are measured.
 *
 * @param episodeSlots the length of an episode, or {@link #ENDLESS}
 */
public record Schedule(int trainingSlots, int evaluationSlots, int episodeSlots) {
    public static final int ENDLESS = Integer.MAX_VALUE;

    /** The budget's lengths, or else a system's usual ones. */
    public static Schedule of(Budget budget, int usualTrainingSlots, int usualEvaluationSlots) {
        var schedule = new Schedule(
                budget.trainingSlots(usualTrainingSlots), budget.evaluationSlots(usualEvaluationSlots), ENDLESS);
        if (schedule.slots() == 0) {
            throw Require.refusal("evalSlots", 0, "at least 1 in a run without training slots");
        }
        return schedule;
    }

    /** The same in episodes of this length, with both parts rounded up to whole ones. */
    public Schedule inEpisodes(int slots) {
        return new Schedule(
                (trainingSlots + slots - 1) / slots * slots, (evaluationSlots + slots - 1) / slots * slots, slots);
    }

    public Schedule withoutTraining() {
        return new Schedule(0, evaluationSlots, episodeSlots);
    }

    public long slots() {
        return (long) trainingSlots + evaluationSlots;
    }
}
