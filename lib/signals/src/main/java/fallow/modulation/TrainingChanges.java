package fallow.modulation;

import fallow.modulation.neural.Training;
import java.util.Optional;

/**
 * The settings of a {@link Training} that a user has given. One given at its default still counts, so that every
 * point of a sweep is trained alike.
 */
public record TrainingChanges(
        Optional<Integer> hidden,
        Optional<Integer> trainingBlocks,
        Optional<Integer> batch,
        Optional<Double> learningRate,
        Optional<Boolean> derotate,
        Optional<Double> hardFromDb,
        Optional<Double> hardToDb) {
    static final TrainingChanges NONE = new TrainingChanges(
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty());

    Training appliedTo(Training defaults) {
        return new Training(
                hidden.orElse(defaults.hidden()),
                trainingBlocks.orElse(defaults.trainingBlocks()),
                batch.orElse(defaults.batch()),
                learningRate.orElse(defaults.learningRate()),
                derotate.orElse(defaults.derotate()),
                hardFromDb.orElse(defaults.hardFromDb()),
                hardToDb.orElse(defaults.hardToDb()));
    }
}
