package fallow.env;

import fallow.experiment.Budget;

/**
 * The length of a run: agents learn and explore in its training slots, and are measured in those that follow.
 *
 * @param episodeSlots the length of an episode, or {@link #ENDLESS}
 */
public record Schedule(int trainingSlots, int evaluationSlots, int episodeSlots) {
    public static final int ENDLESS = Integer.MAX_VALUE;

    /** The budget's lengths, or else a system's usual ones. */
    public static Schedule of(Budget budget, int usualTrainingSlots, int usualEvaluationSlots) {
        return new Schedule(
                budget.trainingSlots(usualTrainingSlots), budget.evaluationSlots(usualEvaluationSlots), ENDLESS);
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
