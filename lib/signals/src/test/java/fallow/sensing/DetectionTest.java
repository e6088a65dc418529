package fallow.sensing;

import static fallow.sensing.Detectors.bced;
import static fallow.sensing.Detectors.detector;
import static fallow.sensing.Detectors.energy;
import static fallow.sensing.Detectors.energyFormula;
import static fallow.sensing.Detectors.estimatorCorrelator;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import fallow.experiment.Experiment;
import fallow.experiment.Method;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.sensing.math.GammaSum;
import java.util.List;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DetectionTest {
    private static Outcome run(Method<Detection> method, Detection scenario) {
        return method.run(scenario, RunContext.of(1));
    }

    private static double detection(Method<Detection> method, Detection scenario) {
        return run(method, scenario).metric("detection");
    }

    @ParameterizedTest
    @CsvSource({"-15, 0.3863", "-10, 0.9577"})
    void theFormulaGivesTheGammaTail(double snrDb, double expected) {
        assertThat(detection(energyFormula(), Detection.of(1000, snrDb))).isCloseTo(expected, within(5e-5));
    }

    @ParameterizedTest
    @CsvSource({"1,1000,-15,0,0", "1,1,3,0,0", "4,2,0,0.9,0", "3,200,-9,-0.7,0.5", "2,1000000000,-44,1,0"})
    void energyTrialsMatchTheFormula(int antennas, int samples, double snrDb, double correlation, double spreadDb) {
        var scenario = new Detection(antennas, samples, snrDb, correlation, spreadDb, 0.1, 40_000);
        for (String metric : List.of("detection", "false_alarm")) {
            assertThat(run(energy(), scenario).metric(metric))
                    .isCloseTo(run(energyFormula(), scenario).metric(metric), within(0.008));
        }
    }

    @Test
    void theRocCurveMatchesTheFormula() {
        var scenario = Detection.of(1000, -15).trials(100_000);
        List<Double> exact = run(energyFormula(), scenario).curves().get("roc").y();
        List<Double> measured = run(energy(), scenario).curves().get("roc").y();
        for (int i = 0; i < exact.size(); i++) {
            assertThat(measured.get(i)).isCloseTo(exact.get(i), within(0.01));
        }
    }

    @ParameterizedTest
    @CsvSource({"2,1000,0.1", "4,3,0.01", "3,50,0.5"})
    void eachDetectorHoldsItsFalseAlarmRate(int antennas, int samples, double rate) {
        var scenario = new Detection(antennas, samples, -10, 0.8, 0, rate, 20_000);
        double error = 4 * Math.sqrt(1.5 * rate * (1 - rate) / scenario.trials());
        for (Detector method : List.of(energy(), estimatorCorrelator(), bced(), detector("own", r -> r.real(0, 1)))) {
            assertThat(run(method, scenario).metric("false_alarm"))
                    .as(method.name())
                    .isCloseTo(rate, within(error));
        }
    }

    @Test
    void thresholdsHoldAtTheWorstNoise() {
        var known = Detection.of(100, -10).antennas(2).correlation(0.5);
        for (Detector method : List.of(energy(), estimatorCorrelator(), detector("own", r -> r.real(0, 0)))) {
            double raised = method.threshold(known.noiseUncertaintyDb(3), RunContext.of(1));
            assertThat(raised / method.threshold(known, RunContext.of(1))).isCloseTo(Math.pow(10, 0.3), within(1e-9));
        }
    }

    @Test
    void bcedsThresholdOnTwoAntennasFollowsItsBetaLaw() {
        double exact = 1 + Math.sqrt(BetaDistribution.of(1.5, 99).inverseSurvivalProbability(0.1));
        assertThat(bced().threshold(Detection.of(100, 0).antennas(2), RunContext.of(1)))
                .isCloseTo(exact, within(0.002));
    }

    @Test
    void onlyBcedGetsPastTheWall() {
        var scenario = new Detection(4, 1_000_000, -20, 0.9, 1, 0.1, 2000);
        assertThat(scenario.snrWallDb()).isCloseTo(-3.329, within(1e-3));
        assertThat(detection(energy(), scenario)).isLessThan(0.05);
        assertThat(detection(estimatorCorrelator(), scenario)).isLessThan(0.1);
        assertThat(detection(bced(), scenario)).isEqualTo(1);
        var endless = Detection.of(1_000_000_000, scenario.snrWallDb()).noiseUncertaintyDb(1);
        assertThat(detection(energyFormula(), endless.snrDb(-3.3))).isCloseTo(1, within(1e-6));
        assertThat(detection(energyFormula(), endless.snrDb(-3.5))).isLessThan(0.97);
    }

    @Test
    void knowingTheSignalIsBest() {
        var scenario = new Detection(4, 1000, -18, 0.9, 0, 0.1, 4000);
        assertThat(detection(estimatorCorrelator(), scenario)).isGreaterThan(detection(energy(), scenario) + 0.2);
        var white = scenario.correlation(0);
        assertThat(detection(estimatorCorrelator(), white)).isEqualTo(detection(energy(), white));
    }

    @Test
    void smoothingFindsNothingInAWhiteSignalAndKeepsWhatAntennasShare() {
        var scenario = Detection.of(64, 0).trials(3000);
        assertThat(detection(bced().smoothing(3), scenario)).isCloseTo(0.1, within(0.025));
        assertThat(detection(bced().smoothing(2), scenario.antennas(2).correlation(1)))
                .isGreaterThan(0.95);
    }

    @ParameterizedTest
    @CsvSource({"0.5", "0.1", "0.001", "0.000001"})
    void theSaddlepointIsCloseEvenForOneSample(double rate) {
        var sum = new GammaSum(1, 2, 1);
        double level = sum.exceededWith(rate);
        assertThat(2 * Math.exp(-level / 2) - Math.exp(-level)).isCloseTo(rate, withinPercentage(4));
        assertThat(sum.tail(level)).isCloseTo(rate, withinPercentage(1e-4));
    }

    @Test
    void whatCannotWorkIsRefused() {
        var scenario = Detection.of(1000, -15);
        assertThatThrownBy(() -> Experiment.on(scenario).run(bced()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("2 or more antennas");
        assertThatThrownBy(() -> Experiment.on(scenario.antennas(2).samples(1)).run(bced()))
                .hasMessageContaining("samples is 1");
        assertThatThrownBy(() -> run(bced(), scenario.antennas(2).falseAlarm(1e-9)))
                .hasMessageContaining("falseAlarm");
        assertThatThrownBy(() -> scenario.snrDb(Double.NaN)).hasMessageContaining("snrDb is NaN");
        assertThatThrownBy(() -> run(detector("nan", r -> Double.NaN), scenario))
                .hasMessageContaining("a score is NaN");
    }
}
