package fallow.sensing;

import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** A trained fusion centre. */
@FunctionalInterface
public interface FusionModel {
    /** A score per report. Above 0 means busy, and the higher the surer. */
    double[] scores(Energies energies);

    /** The score of one report. */
    default double score(double... energies) {
        return scores(Energies.of(energies))[0];
    }

    /** A model that scores one report at a time, from an energy per sensor. */
    static FusionModel perReport(ToDoubleFunction<double[]> score) {
        return energies -> IntStream.range(0, energies.count())
                .mapToDouble(i -> score.applyAsDouble(energies.report(i)))
                .toArray();
    }
}
