package fallow.modulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import fallow.experiment.Experiment;
import fallow.modulation.likelihood.Trellis;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The reference accuracies come from an independent Monte Carlo. */
class AccuracyTest {
    private static final Transmission SINGLE = Transmission.singleAntenna();

    private static double accuracy(Classifier classifier, Transmission link) {
        return classifier.score(link, 1).accuracy();
    }

    /** Two standard errors of an accuracy near {@code share}. */
    private static double chance(double share, int blocks) {
        return 2 * Math.sqrt(share * (1 - share) / blocks);
    }

    @ParameterizedTest
    @CsvSource({"0, 0.658", "2, 0.786", "4, 0.929", "6, 0.991", "8, 1"})
    void theBoundMatchesOnOneAntenna(double snrDb, double expected) {
        assertThat(accuracy(Classifiers.bound(), SINGLE.snrDb(snrDb).blocks(2000)))
                .isCloseTo(expected, within(0.01 + chance(expected, 2000)));
    }

    @ParameterizedTest
    @CsvSource({"-6, 0.583", "-3, 0.731", "0, 0.917", "3, 0.990", "6, 1"})
    void theBoundMatchesOnTwoByFour(double snrDb, double expected) {
        assertThat(accuracy(
                        Classifiers.bound(),
                        Transmission.mimo(2, 4).snrDb(snrDb).blocks(400)))
                .isCloseTo(expected, within(0.012 + chance(expected, 400)));
    }

    @ParameterizedTest
    @CsvSource({"3, 0.92", "6, 0.98"})
    void blindClusteringComesNearTheBound(double snrDb, double least) {
        assertThat(accuracy(
                        Classifiers.clustering(),
                        Transmission.mimo(2, 4).snrDb(snrDb).blocks(200)))
                .isGreaterThanOrEqualTo(least);
    }

    @ParameterizedTest
    @CsvSource({"0, 0.61", "2, 0.73", "4, 0.91", "6, 0.99"})
    void thePhaseBoundMatches(double snrDb, double expected) {
        assertThat(accuracy(Classifiers.phaseBound(), SINGLE.snrDb(snrDb).blocks(600)))
                .isCloseTo(expected, within(0.02 + chance(expected, 600)));
    }

    @ParameterizedTest
    @CsvSource({"0, 0.61", "2, 0.73", "6, 0.99"})
    void theShippedLstmComesNearTheBestWithThePhaseUnknown(double snrDb, double best) {
        assertThat(accuracy(Classifiers.lstm(), SINGLE.snrDb(snrDb).blocks(4000)))
                .isGreaterThanOrEqualTo(best - 0.03 - chance(best - 0.03, 4000));
    }

    /** At 4 dB, not being told the noise power costs any classifier more than 0.03, so that is the yardstick there. */
    @Test
    void theShippedLstmComesNearTheBestWithPhaseAndNoisePowerUnknown() {
        Transmission link = SINGLE.blocks(600);
        double best = accuracy(Classifiers.phaseBound().noiseSpreadDb(3), link);
        assertThat(best).isLessThan(accuracy(Classifiers.phaseBound(), link));
        assertThat(accuracy(Classifiers.lstm(), link)).isCloseTo(best, within(0.02));
    }

    @Test
    void anInterruptStopsWorkWithinABlock() {
        Block block = SINGLE.block(1, 0);
        List<ThrowingCallable> steps = List.of(
                () -> Classifiers.clustering().fit(block.received(), 1, block.sent()),
                () -> Trellis.logLikelihood(block.received().values, block.centroids().values, block.noise()));
        for (ThrowingCallable step : steps) {
            Thread.currentThread().interrupt();
            try {
                assertThatThrownBy(step).isInstanceOf(CancellationException.class);
            } finally {
                Thread.interrupted();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {8, 10, 30})
    void theShippedLstmIsNearlyAlwaysRightFrom8Db(double snrDb) {
        assertThat(accuracy(Classifiers.lstm(), SINGLE.snrDb(snrDb).blocks(10_000)))
                .as("0.99 or more, to two digits")
                .isGreaterThanOrEqualTo(0.985);
    }

    @Test
    void ecmGainsFromCorrelatedNoiseWhereEmLoses() {
        Transmission link = SINGLE.noise(Noise.correlated()).blocks(48);
        assertThat(accuracy(Classifiers.ecm(), link)).isGreaterThan(0.93);
        assertThat(accuracy(Classifiers.em(), link)).isLessThan(0.85);
    }

    @Test
    void likelihoodMethodsAreRightWithNextToNoNoise() {
        for (Classifier each :
                new Classifier[] {Classifiers.bound(), Classifiers.clustering(), Classifiers.em(), Classifiers.ecm()}) {
            assertThat(accuracy(each, SINGLE.snrDb(80).blocks(16)))
                    .as(each.name())
                    .isEqualTo(1);
        }
    }

    /** Not always, since 100 symbols give only an estimate of a cumulant. */
    @Test
    void cumulantsAreNearlyAlwaysRightWithNextToNoNoise() {
        assertThat(accuracy(Classifiers.cumulants(), SINGLE.snrDb(80))).isGreaterThan(0.99);
    }

    @Test
    void clusteringWorksWithFewerAntennasThanStreams() {
        assertThat(accuracy(
                        Classifiers.clustering(),
                        Transmission.mimo(2, 1).snrDb(30).blocks(16)))
                .isGreaterThan(0.8);
    }

    @Test
    void anOwnRuleIsScoredLikeAnyOther() {
        Classifier always = Classifiers.classifier("always", received -> Modulation.QPSK);
        assertThat(Experiment.on(SINGLE.blocks(40)).seeds(1).run(always).csv()).contains("always,1,0.25");
        Score score = always.score(SINGLE.blocks(40), 1);
        assertThat(score.share(Modulation.PSK8, Modulation.QPSK)).isEqualTo(1);
        assertThat(score.confusion().intColumn("QPSK").asList()).containsExactly(10, 10, 10, 10);
    }
}
