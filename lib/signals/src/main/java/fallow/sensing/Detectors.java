package fallow.sensing;

import fallow.experiment.Method;
import fallow.sensing.detection.Bced;
import fallow.sensing.detection.EnergyDetector;
import fallow.sensing.detection.EnergyFormula;
import fallow.sensing.detection.EstimatorCorrelator;

/** The methods of a {@link Detection} scenario. */
public final class Detectors {
    private Detectors() {}

    public static Detector energy() {
        return new EnergyDetector();
    }

    public static Detector estimatorCorrelator() {
        return new EstimatorCorrelator();
    }

    public static Bced bced() {
        return new Bced(1);
    }

    /** The energy detector's rates from their closed form, with no trials. */
    public static Method<Detection> energyFormula() {
        return new EnergyFormula();
    }

    /** A detector of your own, such as {@code detector("first-antenna", block -> block.real(0, 0))}. */
    public static Detector detector(String name, Detector.Statistic statistic) {
        return new Own(name, statistic);
    }

    private record Own(String name, Detector.Statistic statistic) implements Detector {
        @Override
        public Statistic statistic(Detection scenario) {
            return statistic;
        }
    }
}
