package fallow.modulation.likelihood;

import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;

/** Repeats a step that raises the likelihood. */
final class Ascent {
    private static final int MOST_STEPS = 60;
    private static final double SETTLED_NATS = 0.02;
    /** A fit gives up when this many more gains like its last would leave it behind. */
    private static final double PATIENCE = 40;

    private Ascent() {}

    /** Goes on until the likelihood settles, or has no hope of reaching {@code toBeat}. */
    static Estimate converge(Estimate start, UnaryOperator<Estimate> step, double toBeat) {
        Estimate fit = step.apply(start);
        for (int done = 1; done < MOST_STEPS; done++) {
            Estimate next = step.apply(fit);
            double gain = next.logLikelihood() - fit.logLikelihood();
            if (!(gain > 0)) {
                break;
            }
            fit = next;
            if (gain < SETTLED_NATS || fit.logLikelihood() + PATIENCE * gain < toBeat) {
                break;
            }
        }
        return fit;
    }

    static Estimate repeat(Estimate start, UnaryOperator<Estimate> step, int times) {
        Estimate fit = start;
        for (int done = 0; done < times; done++) {
            fit = step.apply(fit);
        }
        return fit;
    }

    static Estimate likeliest(List<Estimate> starts, UnaryOperator<Estimate> trial) {
        return starts.stream()
                .map(trial)
                .max(Comparator.comparingDouble(Estimate::logLikelihood))
                .orElseThrow();
    }
}
