package fallow.modulation;

import fallow.experiment.Budget;
import fallow.experiment.Footprint;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.Floats;
import fallow.input.Json;
import fallow.input.Require;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** A network with its weights. It is immutable. It expects samples at the scale of its training: unit signal power. */
public final class TrainedNetwork implements Classifier {
    private static final int SYMBOLS_PER_PASS = 1600;

    private final BlockNetwork.Design design;
    private final Weights weights;
    private final float[] parameters;

    TrainedNetwork(BlockNetwork.Design design, Weights weights) {
        if (!weights.network().equals(design.name())) {
            throw Require.refusal("network", Json.tree(weights.network()), design.name());
        }
        this.design = design;
        this.weights = weights;
        parameters = Floats.decode("parameters", weights.parameters(), blank().parameters().length);
    }

    private BlockNetwork blank() {
        return design.create(weights.training().hidden(), new SplittableRandom(0));
    }

    private BlockNetwork network() {
        BlockNetwork network = blank();
        network.setParameters(parameters);
        return network;
    }

    @Override
    public String name() {
        return design.name();
    }

    /** Writes the file that {@link Neural#weights(Path)} reads. */
    public void save(Path file) {
        Json.write(file, Json.tree(weights));
    }

    /** The softmax's output for one block, in the order of {@link Modulation#ALL}. */
    public double[] probabilities(Samples received) {
        return Exponentials.softmax(network().scores(List.of(input(received)))[0]);
    }

    /** The attention's weight on each symbol of a block. They add up to 1. */
    public double[] attention(Samples received) {
        if (network() instanceof AttentionLstm lstm) {
            return lstm.attention(input(received));
        }
        throw new BadInputException(name() + " has no attention; lstm has");
    }

    private Samples input(Samples received) {
        Require.between("the number of antennas", received.antennas(), 1, 1);
        Require.between(
                "the number of samples", received.length(), Transmission.LEAST_SYMBOLS, Transmission.MOST_SYMBOLS);
        return weights.training().input(received);
    }

    static void requireOneAntenna(String name, Transmission scenario) {
        if (scenario.tx() != 1 || scenario.rx() != 1) {
            throw Require.refusal("tx × rx", scenario.tx() + " × " + scenario.rx(), "1 × 1 for " + name);
        }
    }

    @Override
    public void check(Transmission scenario, Budget budget) {
        requireOneAntenna(name(), scenario);
        // A network that has only seen |h| = 1 takes a fade for a different SNR or constellation.
        if (scenario.channel() != weights.trainedOn().channel()
                && weights.trainedOn().channel() == Transmission.Propagation.PHASE) {
            throw new BadInputException("channel is rayleigh, but these weights of " + name()
                    + " were trained on phase; set trainingBlocks (200000, say) to train on this channel");
        }
    }

    @Override
    public double estimatedSeconds(Transmission scenario, Budget budget) {
        return design.secondsPerSymbol(weights.training().hidden())
                * scenario.symbols()
                * Score.blocks(scenario, budget);
    }

    @Override
    public Footprint footprint(Transmission scenario, Budget budget) {
        return weights.training().footprint(batch(scenario), scenario.symbols());
    }

    private static int batch(Transmission scenario) {
        return Integer.highestOneBit(Math.max(1, SYMBOLS_PER_PASS / scenario.symbols()));
    }

    @Override
    public Score score(Transmission scenario, RunContext run) {
        BlockNetwork network = network();
        return Score.of(name(), scenario, run, batch(scenario), blocks -> {
            List<Samples> inputs =
                    blocks.stream().map(block -> input(block.received())).toList();
            return Arrays.stream(network.scores(inputs))
                    .map(scores -> Modulation.best(candidate -> scores[candidate.index()]))
                    .toList();
        });
    }

    @Override
    public String toString() {
        return name() + ": " + parameters.length + " weights, trained on "
                + weights.training().trainingBlocks() + " blocks";
    }
}
