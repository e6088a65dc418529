package fallow.sensing.fusion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.math.Kernels;
import fallow.sensing.Energies;
import fallow.sensing.FusionRules;
import fallow.sensing.Reports;
import fallow.sensing.SensorNetwork;
import fallow.sensing.math.Roc;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import libsvm.svm;
import libsvm.svm_model;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The vector code against the libraries' own predictions and plain loops, at sizes that do not fill a vector. */
class BulkScoringTest {
    private static SensorNetwork network(int sensors, int reports) {
        return SensorNetwork.line(IntStream.range(0, sensors)
                        .mapToDouble(i -> 500 + 90 * i)
                        .toArray())
                .trainReports(reports);
    }

    @ParameterizedTest
    @CsvSource({"1, 31, 1", "3, 130, 1100", "25, 701, 100"})
    void rbfScoresAreLibsvms(int sensors, int reports, int queries) {
        SensorNetwork network = network(sensors, reports);
        Energies test = Reports.draw(network, queries, new SplittableRandom(5)).energies();
        RbfSvm rule = FusionRules.svmRbf();
        svm_model model = rule.fit(network.training(RunContext.of(1)), Progress.NONE);
        double[] scores = rule.train(network, 1).scores(test);
        for (int i = 0; i < queries; i++) {
            double[] inDecibels =
                    Arrays.stream(test.report(i)).map(y -> 10 * Math.log10(y)).toArray();
            double[] value = new double[1];
            double label = svm.svm_predict_values(model, RbfSvm.nodes(inDecibels), value);
            assertThat(scores[i]).isCloseTo(label * Math.abs(value[0]), within(1e-4));
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 15, 15, 1", "3, 130, 1, 37", "25, 701, 15, 100", "2, 257, 4, 33"})
    void knnVotesAreThoseOfAFullSort(int sensors, int reports, int k, int queries) {
        SensorNetwork network = network(sensors, reports);
        Reports training = network.training(RunContext.of(1));
        Energies test = Reports.draw(network, queries, new SplittableRandom(5)).energies();
        double[] scores = FusionRules.knn().neighbours(k).train(network, 1).scores(test);
        for (int i = 0; i < queries; i++) {
            double[] query = test.report(i);
            long busy = IntStream.range(0, reports)
                    .boxed()
                    .sorted(Comparator.comparingDouble(
                            j -> MathArrays.distance(query, training.energies().report(j))))
                    .limit(k)
                    .filter(training::isBusy)
                    .count();
            assertThat(scores[i]).isEqualTo((double) busy / k - 0.5);
        }
    }

    @Test
    void equallyNearPointsCountInTheirOrderWhateverTheirMark() {
        var points = new PointSet(6, 1, (point, sensor) -> 2);
        boolean[] marked = {true, false, true, false, false, false};
        assertThat(points.markedAmongNearest(Energies.of(new double[] {1}), marked, 3))
                .containsExactly(2);
    }

    @Test
    void kmeansPicksTheNearestOfTheLibrarysCentres() {
        SensorNetwork network = network(5, 300);
        RunContext run = RunContext.of(1);
        Energies energies = network.training(run).energies();
        var centres = Clusters.centres(energies, 3, run);
        double[] scores = FusionRules.kmeans()
                .clusters(3)
                .decibels(false)
                .train(network, 1)
                .scores(energies);
        for (int i = 0; i < scores.length; i++) {
            double[] report = energies.report(i);
            double[] squares = centres.stream()
                    .mapToDouble(c -> Math.pow(MathArrays.distance(c, report), 2))
                    .toArray();
            assertThat(scores[i]).isCloseTo(squares[0] - Math.min(squares[1], squares[2]), within(1e-5));
        }
    }

    @Test
    void logAndExpAreAccurate() {
        var random = new SplittableRandom(1);
        float[] values = new float[1024];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) Math.exp(random.nextDouble(-40, 40));
        }
        float[] decibels = new float[1021];
        Kernels.decibels(values, 0, decibels);
        float[] decayed = values.clone();
        Kernels.decay(decayed, decayed.length, 0.3f);
        for (int i = 0; i < decibels.length; i++) {
            assertThat((double) decibels[i]).isCloseTo(10 * Math.log10(values[i]), within(4e-5));
            assertThat((double) decayed[i]).isCloseTo(Math.exp(-0.3 * values[i]), within(3e-7));
        }
    }

    @Test
    void rocSplitsTiesEvenly() {
        var roc = new Roc(new double[] {0, 1}, new double[] {1, 2});
        assertThat(roc.auc()).isEqualTo(0.875);
        var curve = roc.curves().get("roc");
        assertThat(curve.y().get(curve.x().indexOf(0.25))).isEqualTo(0.75);
        assertThat(new Roc(new double[] {0, 1, 5}, new double[] {3, 4, 6}).bestThreshold())
                .isEqualTo(2);
    }
}
