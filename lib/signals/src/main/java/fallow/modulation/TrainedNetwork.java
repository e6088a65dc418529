package fallow.modulation;

import fallow.experiment.Budget;
import fallow.experiment.Footprint;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.Floats;
import fallow.input.Json;
import fallow.input.Require;
import fallow.modulation.dataset.Resemblance;
import fallow.modulation.neural.AttentionLstm;
import fallow.modulation.neural.BlockNetwork;
import fallow.modulation.neural.BlockNetwork.Cores;
import fallow.modulation.neural.Training;
import fallow.modulation.signal.Exponentials;
import fallow.modulation.signal.Iq;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A network with its weights. It is immutable. One trained on a {@link Transmission} expects samples at unit signal
 * power; one trained on a {@link LabelledSet} takes any scale.
 */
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

    static TrainedNetwork train(
            BlockNetwork.Design design, Training training, BlockSource source, RunContext run, Cores cores) {
        var used = new BitSet();
        float[] parameters =
                training.run(design, source.classes().size(), Examples.of(source, training, used::set), run, cores);
        return new TrainedNetwork(design, Weights.of(design.name(), training, source, run.seed(), parameters, used));
    }

    /** Reads a weights file of either network. */
    public static TrainedNetwork load(Path file) {
        return Json.read(file, tree -> {
            Weights weights = Weights.from(tree);
            return new TrainedNetwork(
                    (weights.network().equals("cnn") ? Classifiers.cnn() : Classifiers.lstm()).design(), weights);
        });
    }

    /** What it can name. */
    public List<String> classes() {
        return weights.classes();
    }

    boolean learntFromFile() {
        return weights.dataset().isPresent();
    }

    /** Empty where its file has no examples of its classes. */
    Optional<Resemblance> resemblance(int label) {
        return weights.dataset().flatMap(Weights.FromFile::examples).map(all -> new Resemblance(all.get(label)));
    }

    /** The length of the blocks that it was trained on. */
    int blockSamples() {
        return weights.dataset()
                .map(Weights.FromFile::blockSamples)
                .orElseGet(() -> weights.trainedOn().orElseThrow().symbols());
    }

    private BlockNetwork blank() {
        return design.create(weights.training().hidden(), classes().size(), new SplittableRandom(0));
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

    /** The softmax's output for one block, in the order of {@link #classes}. */
    public double[] probabilities(Samples received) {
        return Exponentials.softmax(network().scores(List.of(input(received)))[0]);
    }

    /** Over blocks of one length, at the scale of its training. */
    double[] meanProbabilities(List<Iq> blocks) {
        var mean = new double[classes().size()];
        BlockNetwork network = network();
        int batch = batch(blocks.get(0).length());
        for (int first = 0; first < blocks.size(); first += batch) {
            List<Iq> part = blocks.subList(first, Math.min(blocks.size(), first + batch));
            for (double[] scores :
                    network.scores(part.stream().map(weights.training()::input).toList())) {
                double[] shares = Exponentials.softmax(scores);
                Arrays.setAll(mean, index -> mean[index] + shares[index] / blocks.size());
            }
        }
        return mean;
    }

    /** The attention's weight on each symbol of a block. They add up to 1. */
    public double[] attention(Samples received) {
        if (network() instanceof AttentionLstm lstm) {
            return lstm.attention(input(received));
        }
        throw new BadInputException(name() + " has no attention; lstm has");
    }

    private Iq input(Samples received) {
        Require.between("the number of antennas", received.antennas(), 1, 1);
        Require.between(
                "the number of samples", received.length(), Transmission.LEAST_SYMBOLS, Transmission.MOST_SYMBOLS);
        return weights.training().input(learntFromFile() ? received.values.atUnitPower() : received.values);
    }

    static void requireOneAntenna(String name, Transmission scenario) {
        if (scenario.tx() != 1 || scenario.rx() != 1) {
            throw Require.refusal("tx × rx", scenario.tx() + " × " + scenario.rx(), "1 × 1 for " + name);
        }
    }

    /** Every feature of a signal moves with the sample rate. */
    void requireRate(OptionalDouble rateHz) {
        weights.dataset().flatMap(Weights.FromFile::sampleRateHz).ifPresent(own -> {
            if (Math.abs(rateHz.orElse(own) / own - 1) > 0.02) {
                throw Require.refusal(
                        "the sample rate",
                        Require.plain(rateHz.orElse(own)),
                        Require.plain(own) + ", at which these weights were trained");
            }
        });
    }

    @Override
    public void check(BlockSource scenario, Budget budget) {
        if (scenario instanceof LabelledSet set) {
            check(set);
        } else if (scenario instanceof Transmission link) {
            requireOneAntenna(name(), link);
            Transmission trainedOn = weights.trainedOn()
                    .orElseThrow(() -> new BadInputException(
                            "these weights of " + name() + " were trained on a dataset; score them on one"));
            // A network that has only seen |h| = 1 takes a fade for a different SNR or constellation.
            if (link.channel() != trainedOn.channel() && trainedOn.channel() == Transmission.Propagation.PHASE) {
                throw new BadInputException("channel is rayleigh, but these weights of " + name()
                        + " were trained on phase; set trainingBlocks (200000, say) to train on this channel");
            }
        }
    }

    private void check(LabelledSet set) {
        Weights.FromFile learnt = weights.dataset()
                .orElseThrow(() -> new BadInputException("these weights of " + name()
                        + " were trained on simulated symbols; leave them out to train on the dataset"));
        set.classes().stream()
                .filter(name -> !classes().contains(name))
                .findFirst()
                .ifPresent(name -> {
                    throw Require.unknown("class for these weights", name, classes());
                });
        requireRate(set.file().sampleRateHz());
        HeldOut.check(learnt, set);
    }

    @Override
    public double estimatedSeconds(BlockSource scenario, Budget budget) {
        return design.secondsPerSymbol(weights.training().hidden()) * length(scenario) * scored(scenario, budget);
    }

    @Override
    public Footprint footprint(BlockSource scenario, Budget budget) {
        return weights.training().footprint(batch(length(scenario)), length(scenario));
    }

    /** The samples in a block. */
    static int length(BlockSource scenario) {
        return scenario instanceof LabelledSet set ? set.file().samples() : ((Transmission) scenario).symbols();
    }

    /** About how many blocks a run scores. */
    static double scored(BlockSource scenario, Budget budget) {
        return scenario instanceof LabelledSet set
                ? set.file().blocks() * (1 - set.dataset().trainShare())
                : Score.blocks((Transmission) scenario, budget);
    }

    private static int batch(int length) {
        return Integer.highestOneBit(Math.max(1, SYMBOLS_PER_PASS / length));
    }

    @Override
    public Score score(BlockSource scenario, RunContext run) {
        if (scenario instanceof LabelledSet set) {
            check(set);
            HeldOut.confirm(
                    weights,
                    set,
                    origin -> train(
                                    design,
                                    weights.training(),
                                    origin,
                                    new RunContext(weights.seed(), run.budget(), run.progress()),
                                    Cores.ONE)
                            .weights);
        }
        BlockNetwork network = network();
        List<String> names = Stream.concat(scenario.classes().stream(), classes().stream())
                .distinct()
                .toList();
        Function<Stream<Samples>, int[]> decide =
                blocks -> Arrays.stream(network.scores(blocks.map(this::input).toList()))
                        .mapToInt(scores -> names.indexOf(classes().get(Exponentials.largest(scores))))
                        .toArray();
        int batch = batch(length(scenario));
        return scenario instanceof LabelledSet set
                ? Score.of(
                        name(),
                        set,
                        names,
                        run,
                        batch,
                        blocks -> decide.apply(blocks.stream().map(Samples::new)))
                : Score.of(
                        name(),
                        (Transmission) scenario,
                        run,
                        batch,
                        blocks -> decide.apply(blocks.stream().map(Block::received)));
    }

    @Override
    public String toString() {
        return name() + ": " + parameters.length + " weights, trained on "
                + weights.training().trainingBlocks() + " blocks";
    }
}
