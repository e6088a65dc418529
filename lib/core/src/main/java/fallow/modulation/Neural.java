package fallow.modulation;

import fallow.experiment.Alone;
import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.input.Settings;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A network as a classifier. It uses the file {@code weights} if there is one, and else the shipped weights. If any
 * setting of {@code training} is changed, each run first trains a network of its own on blocks like its scenario's.
 */
public record Neural(BlockNetwork.Design design, Training training, Optional<Path> weights) implements Classifier {
    /** A pass forward and back, in passes forward. */
    private static final double TRAINING_PASSES = 3;

    public Neural {
        if (weights.isPresent() && !training.equals(design.training())) {
            throw new BadInputException("weights is given, and so is a setting for training; give one or the other");
        }
    }

    static Neural of(BlockNetwork.Design design) {
        return new Neural(design, design.training(), Optional.empty());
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

    /** The network in {@code weights}, or else the shipped one. */
    public TrainedNetwork load() {
        if (trainsInRuns()) {
            throw new BadInputException("no weights were trained with these settings; call train");
        } else if (weights.isEmpty()) {
            return new TrainedNetwork(design, Weights.shipped(name()));
        }
        Weights stored = Weights.read(weights.get());
        try {
            return new TrainedNetwork(design, stored);
        } catch (BadInputException fault) {
            throw fault.within(weights.get());
        }
    }

    /** Trains one network for all SNRs on the scenario's channel, noise and block length, behind a progress bar. */
    public TrainedNetwork train(Transmission like, long seed) {
        checkTraining(like);
        return Alone.run("Training " + name(), seed, Budget.standard(), run -> train(like, run));
    }

    private TrainedNetwork train(Transmission like, RunContext run) {
        Training done = Settings.with(training, "trainingBlocks", run.budget().shortened(training.trainingBlocks()));
        return new TrainedNetwork(design, Weights.of(name(), done, like, run.seed(), done.run(design, like, run)));
    }

    private boolean trainsInRuns() {
        return !training.equals(design.training());
    }

    @Override
    public void check(Transmission scenario, Budget budget) {
        if (trainsInRuns()) {
            checkTraining(scenario);
        } else {
            load().check(scenario, budget);
        }
    }

    private void checkTraining(Transmission like) {
        TrainedNetwork.requireOneAntenna(name(), like);
        Require.between(
                "batch × symbols × hidden",
                (double) training.batch() * like.symbols() * training.hidden(),
                1,
                TrainedNetwork.MOST_ACTIVATIONS);
    }

    @Override
    public double estimatedSeconds(Transmission scenario, Budget budget) {
        double passes = trainingPasses(budget) + Score.blocks(scenario, budget);
        return passes * scenario.symbols() * design.secondsPerSymbol(training.hidden());
    }

    private double trainingPasses(Budget budget) {
        return trainsInRuns() ? TRAINING_PASSES * budget.shortened(training.trainingBlocks()) : 0;
    }

    @Override
    public Score score(Transmission scenario, RunContext run) {
        double passes = trainingPasses(run.budget());
        double split = passes / (passes + Score.blocks(scenario, run.budget()));
        TrainedNetwork network = trainsInRuns() ? train(scenario, Runs.part(run, 0, split)) : load();
        return network.score(scenario, Runs.part(run, split, 1));
    }
}
