package fallow.modulation.dataset;

import fallow.input.BadInputException;
import fallow.input.Floats;
import fallow.modulation.signal.Iq;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ejml.data.Complex_F64;

/**
 * Whether new blocks are like the training blocks of a class. A network cannot tell, as it shares out all its
 * probability among its classes. Here a block is a few correlations, and is strange if it is further from the class's
 * examples than nearly all of those are from each other.
 */
public final class Resemblance {
    private static final int EXAMPLES = 200;
    /** The share of a class's own blocks that count as strange. */
    private static final double STRANGE_SHARE = 0.02;

    private static final int[] LAGS = {1, 3, 7};
    private static final int FEATURES = 4 + 5 * LAGS.length;

    private final float[] examples;
    private final double reach;

    /** Of what {@link #describe} gave. */
    public Resemblance(String described) {
        examples = Floats.decode("examples", described);
        int count = examples.length / FEATURES;
        if (count == 0 || count > EXAMPLES || examples.length % FEATURES != 0) {
            throw new BadInputException("the examples of a class are cut short or damaged");
        }
        double[] distances = IntStream.range(0, count)
                .mapToDouble(own -> nearest(Arrays.copyOfRange(examples, own * FEATURES, (own + 1) * FEATURES), own))
                .sorted()
                .toArray();
        reach = distances[(int) ((1 - STRANGE_SHARE) * count)];
    }

    /** The features of some of a class's training blocks, as text for a weights file. */
    public static String describe(BlockFile file, int[] blocks) {
        int count = Math.min(EXAMPLES, blocks.length);
        var all = new float[count * FEATURES];
        // A set is often in order of SNR, or repeats a cycle of them, which even steps could fall in with.
        int[] order = blocks.clone();
        BlockFile.shuffle(order, new SplittableRandom(1));
        for (int example = 0; example < count; example++) {
            System.arraycopy(features(file.block(order[example])), 0, all, example * FEATURES, FEATURES);
        }
        return Floats.encode(all);
    }

    public boolean holdsForMost(List<Iq> blocks) {
        return 2
                        * blocks.stream()
                                .filter(block -> nearest(features(block), -1) <= reach)
                                .count()
                > blocks.size();
    }

    private double nearest(float[] features, int leftOut) {
        double least = Double.POSITIVE_INFINITY;
        for (int example = 0; example < examples.length / FEATURES; example++) {
            double squares = 0;
            for (int at = 0; at < FEATURES; at++) {
                double gap = features[at] - examples[example * FEATURES + at];
                squares += gap * gap;
            }
            least = example == leftOut ? least : Math.min(least, squares);
        }
        return least;
    }

    /** How the samples, their squares, their fourth powers and their sizes go on in time. None depends on the phase. */
    private static float[] features(Iq block) {
        Iq samples = block.atUnitPower();
        var squares = new Iq(samples.harmonic(2));
        var fourths = new Iq(samples.harmonic(4));
        var sizes = new Iq(IntStream.range(0, samples.iq.length)
                .mapToDouble(at -> at % 2 == 0 ? Math.sqrt(samples.power(at / 2)) : 0)
                .toArray());
        DoubleStream.Builder values = DoubleStream.builder();
        for (Iq series : List.of(samples, squares, fourths, sizes)) {
            values.add(series.mean().getMagnitude());
        }
        for (int lag : LAGS) {
            Complex_F64 turn = samples.lagged(lag);
            values.add(turn.real).add(turn.imaginary);
            for (Iq series : List.of(squares, fourths, sizes)) {
                values.add(series.lagged(lag).getMagnitude());
            }
        }
        double[] all = values.build().toArray();
        var features = new float[FEATURES];
        IntStream.range(0, FEATURES).forEach(at -> features[at] = (float) all[at]);
        return features;
    }
}
