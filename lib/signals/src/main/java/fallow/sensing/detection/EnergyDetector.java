package fallow.sensing.detection;

import fallow.experiment.RunContext;
import fallow.sensing.Detection;
import fallow.sensing.Detector;
import fallow.sensing.SampleCovariance;
import fallow.sensing.math.GammaSum;

/** T = mean |x|². On noise of power σ², T is Gamma with shape antennas · samples and mean σ². */
public record EnergyDetector() implements Detector {
    @Override
    public String name() {
        return "energy";
    }

    @Override
    public Statistic statistic(Detection scenario) {
        return SampleCovariance::meanPower;
    }

    @Override
    public double threshold(Detection scenario, RunContext run) {
        var noise = new GammaSum((double) scenario.antennas() * scenario.samples(), scenario.highestNoise());
        return noise.exceededWith(scenario.falseAlarm());
    }
}
