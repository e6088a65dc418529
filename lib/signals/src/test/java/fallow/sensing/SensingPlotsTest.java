package fallow.sensing;

import static fallow.sensing.FusionRules.bayes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.experiment.Experiment;
import fallow.plot.PlotlyJson;
import org.junit.jupiter.api.Test;

class SensingPlotsTest {
    @Test
    void layoutsOfSensorsArePlottedByTheirSize() {
        var results = Experiment.on(SensorNetwork.line(500).testReports(100))
                .seeds(1)
                .vary("sensors", SensorNetwork.grid(2, 900), SensorNetwork.grid(6, 900))
                .run(bayes());
        var x = PlotlyJson.of(SensingPlots.againstSensors(results, "auc")).at("/data/0/x");
        assertThat(x.valueStream().map(value -> value.asInt())).containsExactly(4, 36);
    }

    @Test
    void decisionRegionsNeedTwoSensors() {
        assertThatThrownBy(() -> SensingPlots.decisionRegions(SensorNetwork.line(500), bayes()))
                .hasMessageContaining("the number of sensors is 1");
    }
}
