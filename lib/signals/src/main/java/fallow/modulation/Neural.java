package fallow.modulation;

import fallow.experiment.Alone;
import fallow.experiment.Budget;
import fallow.experiment.Footprint;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.Json;
import fallow.input.Settings;
import fallow.modulation.neural.BlockNetwork;
import fallow.modulation.neural.BlockNetwork.Cores;
import fallow.modulation.neural.Training;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A network as a classifier. It uses the file {@code weights} if there is one, and else the shipped weights for the
 * scenario's noise. If any setting of the training is given, each run first trains a network of its own on blocks like
 * its scenario's. On a {@link LabelledSet} it always trains, unless it has {@code weights}.
 */
public record Neural(BlockNetwork.Design design, TrainingChanges changes, Optional<Path> weights)
        implements Classifier {
    /** A pass forward and back, in passes forward. */
    private static final double TRAINING_PASSES = 3;

    /** Unless told, it goes this often through a dataset, within the least that teaches it anything and its usual most. */
    private static final int DATASET_PASSES = 20;

    private static final int LEAST_DATASET_BLOCKS = 32_000;

    public Neural {
        if (weights.isPresent() && !changes.equals(TrainingChanges.NONE)) {
            throw new BadInputException("weights is given, and so is a setting for training; give one or the other");
        }
        // This checks the settings.
        changes.appliedTo(design.training());
    }

    static Neural of(BlockNetwork.Design design) {
        return new Neural(design, TrainingChanges.NONE, Optional.empty());
    }

    public Neural hidden(int units) {
        return Settings.with(this, "hidden", units);
    }

    public Neural trainingBlocks(int count) {
        return Settings.with(this, "trainingBlocks", count);
    }

    public Neural batch(int blocks) {
        return Settings.with(this, "batch", blocks);
    }

    public Neural learningRate(double peak) {
        return Settings.with(this, "learningRate", peak);
    }

    public Neural derotate(boolean first) {
        return Settings.with(this, "derotate", first);
    }

    public Neural weights(Path file) {
        return Settings.with(this, "weights", file);
    }

    @Override
    public String name() {
        return design.name();
    }

    /** The design's own training, with the changes. */
    public Training training() {
        return changes.appliedTo(design.training());
    }

    /** The name of its file when it is trained on this noise, such as {@code lstm-gaussian.json}. */
    public String fileName(Noise noise) {
        return Weights.fileName(name(), noise.type());
    }

    /** The network in {@code weights}, or else the shipped one for this noise. */
    public TrainedNetwork load(Noise noise) {
        if (!changes.equals(TrainingChanges.NONE)) {
            throw new BadInputException("no weights were trained with these settings; call train");
        }
        return weights.map(file -> Json.read(file, tree -> new TrainedNetwork(design, Weights.from(tree))))
                .orElseGet(() -> new TrainedNetwork(design, Weights.shipped(name(), noise.type())));
    }

    /**
     * Trains one network for all SNRs, on a transmission's channel, noise and block length, or on the training part of
     * a labelled set. It may use all cores.
     */
    public TrainedNetwork train(BlockSource source, long seed) {
        requireTrainable(source);
        trainingFootprint(source).requireFitsOneRun(name());
        return Alone.run("Training " + name(), seed, Budget.standard(), run -> train(source, run, Cores.ALL));
    }

    private TrainedNetwork train(BlockSource source, RunContext run, Cores cores) {
        Training done = Settings.with(training(), "trainingBlocks", trainingBlocks(source, run.budget()));
        return TrainedNetwork.train(design, done, source, run, cores);
    }

    private int trainingBlocks(BlockSource source, Budget budget) {
        double count = training().trainingBlocks();
        if (source instanceof LabelledSet set && changes.trainingBlocks().isEmpty()) {
            count = Math.min(
                    count,
                    Math.max(
                            LEAST_DATASET_BLOCKS,
                            DATASET_PASSES
                                    * set.dataset().trainShare()
                                    * set.file().blocks()));
        }
        return budget.shortened((int) Math.round(count));
    }

    private boolean trainsOn(BlockSource source) {
        return !changes.equals(TrainingChanges.NONE) || (source instanceof LabelledSet && weights.isEmpty());
    }

    private TrainedNetwork loadFor(BlockSource source) {
        return load(source instanceof Transmission link ? link.noise() : Noise.gaussian());
    }

    private void requireTrainable(BlockSource source) {
        if (source instanceof Transmission link) {
            TrainedNetwork.requireOneAntenna(name(), link);
        } else if (changes.hardFromDb().or(changes::hardToDb).isPresent()) {
            throw new BadInputException(
                    "hardFromDb and hardToDb set the SNRs of simulated blocks; a dataset has its own");
        } else {
            ((LabelledSet) source).testBlocks();
        }
    }

    @Override
    public void check(BlockSource scenario, Budget budget) {
        if (trainsOn(scenario)) {
            requireTrainable(scenario);
        } else {
            loadFor(scenario).check(scenario, budget);
        }
    }

    @Override
    public Footprint footprint(BlockSource scenario, Budget budget) {
        return trainsOn(scenario)
                ? trainingFootprint(scenario)
                : loadFor(scenario).footprint(scenario, budget);
    }

    private Footprint trainingFootprint(BlockSource source) {
        return training().footprint(training().batch(), TrainedNetwork.length(source));
    }

    @Override
    public double estimatedSeconds(BlockSource scenario, Budget budget) {
        double passes = trainingPasses(scenario, budget) + TrainedNetwork.scored(scenario, budget);
        return passes
                * TrainedNetwork.length(scenario)
                * design.secondsPerSymbol(training().hidden());
    }

    private double trainingPasses(BlockSource source, Budget budget) {
        return trainsOn(source) ? TRAINING_PASSES * trainingBlocks(source, budget) : 0;
    }

    @Override
    public Score score(BlockSource scenario, RunContext run) {
        double passes = trainingPasses(scenario, run.budget());
        double split = passes / (passes + TrainedNetwork.scored(scenario, run.budget()));
        TrainedNetwork network =
                trainsOn(scenario) ? train(scenario, run.part(0, split), Cores.ONE) : loadFor(scenario);
        return network.score(scenario, run.part(split, 1));
    }
}
