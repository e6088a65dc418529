package fallow.sensing;

import static fallow.sensing.FusionRules.and;
import static fallow.sensing.FusionRules.bayes;
import static fallow.sensing.FusionRules.fusion;
import static fallow.sensing.FusionRules.fusionRules;
import static fallow.sensing.FusionRules.gmm;
import static fallow.sensing.FusionRules.kmeans;
import static fallow.sensing.FusionRules.knn;
import static fallow.sensing.FusionRules.majority;
import static fallow.sensing.FusionRules.or;
import static fallow.sensing.FusionRules.svmLinear;
import static fallow.sensing.FusionRules.svmRbf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import fallow.experiment.Experiment;
import fallow.experiment.Results;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.radio.Position;
import fallow.sensing.fusion.Vote;
import fallow.sensing.math.Roc;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FusionTest {
    private static final RunContext RUN = RunContext.of(1);
    private static final SensorNetwork LINE = SensorNetwork.line(500, 750, 1000).testReports(20_000);
    static final SensorNetwork GRID = LINE.owners(List.of(new Position(500, 500), new Position(-1500, 0)))
            .sensors(SensorNetwork.grid(5, 4000))
            .powerMw(200);

    /** The expected values are an independent likelihood ratio's, and scikit-learn 1.9's with default settings. */
    @ParameterizedTest
    @CsvSource({
        "sensing-line, 0.897, 0.962, 0.897, 0.896, 0.893, 0.874, 0.892",
        "sensing-grid, 0.956, 0.991, 0.939, 0.949, 0.944, 0.740, 0.947"
    })
    void rulesReachTheReference(
            String name, double best, double auc, double linear, double rbf, double knn, double kmeans, double gmm) {
        var network = (name.equals("sensing-line") ? LINE : GRID).testReports(30_000);
        Results results = Experiment.on(network).seeds(3).run(fusionRules());
        double bound = results.interval("bayes", "accuracy").mean();
        assertThat(bound).isCloseTo(best, within(0.004));
        assertThat(results.interval("bayes", "auc").mean()).isCloseTo(auc, within(0.002));
        double[] reference = {linear, rbf, knn, kmeans, gmm};
        List<String> learned = List.of("svm-linear", "svm-rbf", "knn", "kmeans", "gmm");
        for (int i = 0; i < reference.length; i++) {
            assertThat(results.interval(learned.get(i), "accuracy").mean())
                    .as(learned.get(i))
                    .isBetween(reference[i] - 0.01, bound + 0.001);
        }
    }

    @Test
    void bayesIsTheLogOddsOfTheGammaDensities() {
        var network = GRID.sensors(List.of(new Position(-900, 0))).activeProbability(0.3);
        double noise = Math.pow(10, -8.6);
        double first = 200 / Math.pow(Math.hypot(1400, 500), 4) / noise;
        double second = 200 / Math.pow(600, 4) / noise;
        double busy = 0.21 * density(first) + 0.21 * density(second) + 0.09 * density(first + second);
        assertThat(bayes().train(network, 1).score(1.2)).isCloseTo(Math.log(busy / (0.49 * density(0))), within(1e-4));
    }

    private static double density(double snr) {
        return GammaDistribution.of(25, (1 + snr) / 25).density(1.2);
    }

    @Test
    void clusteringIgnoresTheLabels() {
        Reports labelled = GRID.training(RUN);
        var blank = new Reports(labelled.energies(), new boolean[GRID.trainReports()]);
        for (FusionRule rule : List.of(kmeans(), gmm())) {
            assertThat(rule.train(GRID, blank, RUN).scores(labelled.energies()))
                    .isEqualTo(rule.train(GRID, labelled, RUN).scores(labelled.energies()));
        }
    }

    @Test
    void learnersCopeWithAQuietBandAndWithOneLoudSensor() {
        var loud = GRID.owners(List.of(new Position(500, 500), new Position(-1010, 0)));
        for (SensorNetwork network : List.of(GRID.activeProbability(0.1), loud)) {
            Results results =
                    Experiment.on(network.testReports(5000)).seeds(3).run(bayes(), gmm(), svmRbf(), svmLinear());
            for (String method : results.methods()) {
                assertThat(results.interval(method, "accuracy").mean())
                        .as(method)
                        .isGreaterThan(results.interval("bayes", "accuracy").mean() - 0.02);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "0.005, 1000, 25, 40",
        "0.02, 1000, 25, 40",
        "0.05, 1000, 25, 40",
        "0.005, 20000, 25, 2",
        "0.1, 1000, 3, 10"
    })
    void gmmDoesNoWorseThanAlwaysIdleOnAQuietBand(double active, int reports, int samples, int seeds) {
        var quiet = LINE.activeProbability(active).trainReports(reports).samples(samples);
        for (double accuracy : Experiment.on(quiet).seeds(seeds).run(gmm()).values("gmm", "accuracy")) {
            assertThat(accuracy).isGreaterThan(1 - active - 0.02);
        }
    }

    @Test
    void gmmCallsABandBusyThatIsSeldomIdle() {
        Results results = Experiment.on(LINE.activeProbability(0.995)).seeds(40).run(gmm());
        assertThat(Arrays.stream(results.values("gmm", "accuracy"))).allMatch(accuracy -> accuracy > 0.95);
    }

    @Test
    void gmmHearsAFaintOwnerThatIsMostlyOn() {
        var faint = LINE.powerMw(25).activeProbability(0.9).testReports(5000);
        Results results = Experiment.on(faint).seeds(10).run(gmm(), bayes());
        assertThat(results.interval("gmm", "accuracy").mean())
                .isGreaterThan(results.interval("bayes", "accuracy").mean() - 0.02);
    }

    @Test
    void gmmTakesEnergiesInAnyUnit() {
        Reports training = LINE.samples(400).training(RUN);
        // Scaled to a mean of about 1, a busy band has the mean of a quiet one.
        for (double scale : new double[] {1e-9, 0.89, 1e6}) {
            double[][] rows = new double[training.energies().count()][];
            Arrays.setAll(
                    rows,
                    i -> Arrays.stream(training.energies().report(i))
                            .map(y -> y * scale)
                            .toArray());
            var scaled = new Reports(Energies.of(rows), new boolean[rows.length]);
            double[] scores = gmm().train(LINE.samples(400), scaled, RUN).scores(scaled.energies());
            assertThat(IntStream.range(0, rows.length).filter(i -> (scores[i] > 0) != training.isBusy(i)))
                    .isEmpty();
        }
    }

    @Test
    void aLargeSvmShowsProgressAndStopsOnInterrupt() {
        var large = GRID.sensors(SensorNetwork.grid(6, 4000)).trainReports(40_000);
        Thread trainer = Thread.currentThread();
        var shown = new AtomicInteger();
        var run = new RunContext(1, RUN.budget(), share -> {
            shown.incrementAndGet();
            trainer.interrupt();
        });
        Throwable stop = catchThrowable(() -> svmRbf().train(large, large.training(RUN), run));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(stop).isInstanceOf(CancellationException.class);
        assertThat(stop.getStackTrace()).noneMatch(frame -> frame.getClassName().startsWith("libsvm."));
        assertThat(shown).hasValue(1);
    }

    @Test
    void hardRulesCountVotesAndHoldAGivenFalseAlarmRate() {
        var pair = SensorNetwork.line(500, 600, 700, 800).testReports(40_000);
        for (Vote rule : List.of(or(), and(), majority())) {
            assertThat(rule.falseAlarm(0.05).run(pair, RUN).metric("false_alarm"))
                    .isCloseTo(0.05, within(0.005));
            FusionModel model = rule.train(pair, 1);
            int needed = rule.equals(or()) ? 1 : rule.equals(and()) ? 4 : 3;
            for (int votes = 0; votes <= 4; votes++) {
                double[] report = {0.1, 0.1, 0.1, 0.1};
                Arrays.fill(report, 0, votes, 9);
                assertThat(model.score(report) > 0).isEqualTo(votes >= needed);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"0", "1"})
    void oneClassIsLearntOrRefused(double active) {
        var experiment =
                Experiment.on(LINE.activeProbability(active).testReports(100)).seeds(1);
        Results results = experiment.run(bayes(), svmLinear(), svmRbf(), knn(), or(), and(), majority());
        assertThat(results.runs()).allSatisfy(run -> {
            assertThat(run.value("accuracy")).isEqualTo(1);
            assertThat(run.value("auc")).isNaN();
        });
        for (FusionRule rule : List.of(kmeans(), gmm())) {
            assertThatThrownBy(() -> experiment.run(rule)).hasMessageContaining("activeProbability is " + (int) active);
        }
    }

    @ParameterizedTest
    @CsvSource({"5, false", "15, true"})
    void identicalReportsGiveTheCommonerClassOrAnError(int busyReports, boolean busy) {
        double[][] same = new double[20][];
        Arrays.fill(same, new double[] {1, 2, 3});
        boolean[] labels = new boolean[20];
        Arrays.fill(labels, 0, busyReports, true);
        var training = new Reports(Energies.of(same), labels);
        for (FusionRule rule : List.of(svmLinear(), svmRbf(), knn(), or(), and(), majority())) {
            assertThat(rule.train(LINE, training, RUN).score(1, 2, 3) > 0)
                    .as(rule.name())
                    .isEqualTo(busy);
        }
        for (FusionRule rule : List.of(kmeans(), gmm())) {
            assertThatThrownBy(() -> rule.train(LINE, training, RUN)).hasMessageContaining("only 1 different");
        }
    }

    @Test
    void aStuckSensorDoesNoHarm() {
        Reports real = LINE.training(RUN);
        double[][] rows = new double[LINE.trainReports()][];
        Arrays.setAll(rows, i -> new double[] {real.energies().report(i)[0], 1.7, 1});
        var training = new Reports(Energies.of(rows), real.labels());
        for (FusionRule rule : List.of(svmLinear(), svmRbf(), knn(), kmeans(), gmm())) {
            double[] scores = rule.train(LINE, training, RUN).scores(training.energies());
            assertThat(Roc.of(scores, real.labels()).accuracy(0))
                    .as(rule.name())
                    .isGreaterThan(0.85);
        }
    }

    @Test
    void badInputNamesItsCause() {
        assertThatThrownBy(() -> Energies.of(new double[] {1, Double.NaN}))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("sensor 1 in report 0 is NaN");
        assertThatThrownBy(() -> SensorNetwork.line(500, 0)).hasMessageContaining("sensors[1] is 0 m from owners[0]");
        assertThatThrownBy(() -> knn().train(LINE.trainReports(5), 1)).hasMessageContaining("trainReports is 5");
        assertThatThrownBy(() -> fusion("nan", training -> FusionModel.perReport(y -> Double.NaN))
                        .run(LINE, RUN))
                .hasMessageContaining("a score is NaN");
        for (FusionRule rule : fusionRules()) {
            assertThatThrownBy(() -> rule.train(LINE, 1).score(1, 1)).hasMessageContaining("from 2 sensors");
        }
    }

    @Test
    void resultsDependOnTheSeedAlone() {
        var experiment = Experiment.on(GRID.testReports(1500).trainReports(200)).seeds(2);
        Results timed = FusionCosts.measure(experiment.threads(1), fusionRules());
        Results plain = experiment.threads(3).run(fusionRules());
        for (String method : plain.methods()) {
            assertThat(timed.values(method, "auc")).isEqualTo(plain.values(method, "auc"));
            assertThat(timed.interval(method, "train_ms").count()).isEqualTo(2);
        }
    }
}
