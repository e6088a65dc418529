package fallow.modulation;

import fallow.experiment.Alone;
import fallow.experiment.Budget;
import fallow.experiment.Footprint;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.Json;
import fallow.input.Settings;
import fallow.modulation.BlockNetwork.Cores;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A network as a classifier. It uses the file {@code weights} if there is one, and else the shipped weights for the
 * scenario's noise. If any setting of the training is given, each run first trains a network of its own on blocks like
 * its scenario's.
 */
public record Neural(BlockNetwork.Design design, TrainingChanges changes, Optional<Path> weights)
        implements Classifier {
    /** A pass forward and back, in passes forward. */
    private static final double TRAINING_PASSES = 3;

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
        if (trainsInRuns()) {
            throw new BadInputException("no weights were trained with these settings; call train");
        }
        return weights.map(file -> Json.read(file, tree -> new TrainedNetwork(design, Weights.from(tree))))
                .orElseGet(() -> new TrainedNetwork(design, Weights.shipped(name(), noise.type())));
    }

    /** Trains one network for all SNRs on the scenario's channel, noise and block length. It may use all cores. */
    public TrainedNetwork train(Transmission like, long seed) {
        TrainedNetwork.requireOneAntenna(name(), like);
        trainingFootprint(like).requireFitsOneRun(name());
        return Alone.run("Training " + name(), seed, Budget.standard(), run -> train(like, run, Cores.ALL));
    }

    private TrainedNetwork train(Transmission like, RunContext run, Cores cores) {
        Training done = Settings.with(training(), "trainingBlocks", trainingBlocks(run.budget()));
        return new TrainedNetwork(
                design, Weights.of(name(), done, like, run.seed(), done.run(design, like, run, cores)));
    }

    private int trainingBlocks(Budget budget) {
        return budget.shortened(training().trainingBlocks());
    }

    private boolean trainsInRuns() {
        return !changes.equals(TrainingChanges.NONE);
    }

    @Override
    public void check(Transmission scenario, Budget budget) {
        if (trainsInRuns()) {
            TrainedNetwork.requireOneAntenna(name(), scenario);
        } else {
            load(scenario.noise()).check(scenario, budget);
        }
    }

    @Override
    public Footprint footprint(Transmission scenario, Budget budget) {
        return trainsInRuns()
                ? trainingFootprint(scenario)
                : load(scenario.noise()).footprint(scenario, budget);
    }

    private Footprint trainingFootprint(Transmission like) {
        return training().footprint(training().batch(), like.symbols());
    }

    @Override
    public double estimatedSeconds(Transmission scenario, Budget budget) {
        double passes = trainingPasses(budget) + Score.blocks(scenario, budget);
        return passes * scenario.symbols() * design.secondsPerSymbol(training().hidden());
    }

    private double trainingPasses(Budget budget) {
        return trainsInRuns() ? TRAINING_PASSES * trainingBlocks(budget) : 0;
    }

    @Override
    public Score score(Transmission scenario, RunContext run) {
        double passes = trainingPasses(run.budget());
        double split = passes / (passes + Score.blocks(scenario, run.budget()));
        TrainedNetwork network =
                trainsInRuns() ? train(scenario, run.part(0, split), Cores.ONE) : load(scenario.noise());
        return network.score(scenario, run.part(split, 1));
    }
}
