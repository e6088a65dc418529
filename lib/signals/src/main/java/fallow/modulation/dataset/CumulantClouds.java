package fallow.modulation.dataset;

import fallow.experiment.Progress;
import fallow.modulation.signal.Exponentials;
import fallow.modulation.signal.Iq;
import fallow.modulation.signal.Moments;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ejml.simple.SimpleMatrix;

/**
 * Classes learnt as clouds of cumulants: a Gaussian for each class and band of SNRs in the training blocks. A new
 * block, whose SNR is not known, goes to the class whose clouds together make it likeliest.
 */
public final class CumulantClouds {
    private static final int FEATURES = 4;
    private static final double BAND_DB = 4;
    /** Every cloud starts with this scatter, as if from one more block, so that a few blocks give no sharp one. */
    private static final double PRIOR_VARIANCE = 0.01;

    private record Key(int label, long band) {}

    private record Cloud(int label, SimpleMatrix mean, SimpleMatrix precision, double logWeight) {}

    private final List<Cloud> clouds = new ArrayList<>();
    private final int classes;

    public CumulantClouds(BlockFile file, int[] training, Progress progress) {
        classes = file.classes().size();
        // With a 1 after the features, their outer product holds the count and the sums too.
        Map<Key, SimpleMatrix> sums = new LinkedHashMap<>();
        for (int index = 0; index < training.length; index++) {
            progress.report((double) index / training.length);
            int block = training[index];
            SimpleMatrix extended = features(file.block(block)).concatRows(SimpleMatrix.ones(1, 1));
            var key = new Key(file.label(block), (long) Math.floor(file.snrDb(block) / BAND_DB));
            sums.merge(key, extended.mult(extended.transpose()), SimpleMatrix::plus);
        }
        sums.forEach((key, sum) -> {
            double count = sum.get(FEATURES, FEATURES);
            SimpleMatrix mean =
                    sum.extractMatrix(0, FEATURES, FEATURES, FEATURES + 1).divide(count);
            SimpleMatrix covariance = sum.extractMatrix(0, FEATURES, 0, FEATURES)
                    .plus(PRIOR_VARIANCE, SimpleMatrix.identity(FEATURES))
                    .divide(count)
                    .minus(mean.mult(mean.transpose()));
            clouds.add(new Cloud(
                    key.label, mean, covariance.invert(), Math.log(count) - Math.log(covariance.determinant()) / 2));
        });
    }

    /** |C₁₀|, |C₂₀|, |C₄₀| and C₄₂ at unit power. */
    private static SimpleMatrix features(Iq block) {
        Iq scaled = block.atUnitPower();
        Moments moments = Moments.of(scaled);
        return new SimpleMatrix(
                new double[] {scaled.mean().getMagnitude(), moments.c20(), moments.c40(), moments.c42()});
    }

    public int likeliest(Iq block) {
        SimpleMatrix features = features(block);
        double[] exponents = clouds.stream()
                .mapToDouble(cloud -> {
                    SimpleMatrix off = features.minus(cloud.mean);
                    return cloud.logWeight - off.dot(cloud.precision.mult(off)) / 2;
                })
                .toArray();
        double[] shares = Exponentials.softmax(exponents);
        var totals = new double[classes];
        for (int index = 0; index < shares.length; index++) {
            totals[clouds.get(index).label] += shares[index];
        }
        return Exponentials.largest(totals);
    }
}
