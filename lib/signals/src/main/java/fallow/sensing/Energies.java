package fallow.sensing;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.math.Kernels;
import fallow.nn.VectorModule;

/** Reports without labels: each sensor's mean |x|² over its noise power. */
public final class Energies {
    /** So many reports at a time stay in the cache. */
    static final int BATCH = 1024;

    private static final double LEAST = 1e-30;
    private static final double MOST = 1e17;

    /** One array per sensor, so that a loop over reports fills the vector lanes. */
    private final float[][] bySensor;

    Energies(float[][] bySensor) {
        VectorModule.require();
        this.bySensor = bySensor;
    }

    /** Of one row per report and one column per sensor. */
    public static Energies of(double[]... reports) {
        if (reports.length == 0 || reports[0].length == 0) {
            throw new BadInputException("there are no energies; give at least one report from at least one sensor");
        }
        float[][] bySensor = new float[reports[0].length][reports.length];
        for (int report = 0; report < reports.length; report++) {
            if (reports[report].length != bySensor.length) {
                throw new BadInputException("report " + report + " has " + reports[report].length
                        + " energies, and report 0 has " + bySensor.length);
            }
            for (int sensor = 0; sensor < bySensor.length; sensor++) {
                double energy = reports[report][sensor];
                if (!(energy >= LEAST && energy <= MOST)) {
                    throw Require.refusal(
                            "the energy of sensor " + sensor + " in report " + report,
                            Require.plain(energy),
                            "a power ratio, not dB, from " + LEAST + " to " + MOST);
                }
                bySensor[sensor][report] = (float) energy;
            }
        }
        return new Energies(bySensor);
    }

    public int count() {
        return bySensor[0].length;
    }

    public int sensors() {
        return bySensor.length;
    }

    /** One report: an energy per sensor. */
    public double[] report(int index) {
        double[] report = new double[sensors()];
        for (int sensor = 0; sensor < report.length; sensor++) {
            report[sensor] = bySensor[sensor][index];
        }
        return report;
    }

    /** The array itself, which callers must not change. */
    public float[] ofSensor(int sensor) {
        return bySensor[sensor];
    }

    public Energies inDecibelsIf(boolean wanted) {
        return wanted ? inDecibels(0, new float[sensors()][count()]) : this;
    }

    /** A model that was trained in dB, if so, as one that takes energies. Batches keep its work in the cache. */
    public static FusionModel convertedFor(boolean decibels, FusionModel model) {
        if (!decibels) {
            return model;
        }
        return energies -> {
            double[] scores = new double[energies.count()];
            float[][] batch = {{}};
            for (int first = 0; first < scores.length; first += BATCH) {
                int size = Math.min(BATCH, scores.length - first);
                batch = batch[0].length == size ? batch : new float[energies.sensors()][size];
                System.arraycopy(model.scores(energies.inDecibels(first, batch)), 0, scores, first, size);
            }
            return scores;
        };
    }

    /** Fills arrays, one per sensor, with the reports from {@code first} on. */
    private Energies inDecibels(int first, float[][] into) {
        for (int sensor = 0; sensor < into.length; sensor++) {
            Kernels.decibels(bySensor[sensor], first, into[sensor]);
        }
        return new Energies(into);
    }

    public double mean(int sensor) {
        double sum = 0;
        for (float energy : bySensor[sensor]) {
            sum += energy;
        }
        return sum / count();
    }

    public double variance(int sensor) {
        double mean = mean(sensor);
        double sum = 0;
        for (float energy : bySensor[sensor]) {
            sum += (energy - mean) * (energy - mean);
        }
        return sum / count();
    }

    boolean allIdentical() {
        for (float[] energies : bySensor) {
            for (float energy : energies) {
                if (energy != energies[0]) {
                    return false;
                }
            }
        }
        return true;
    }

    /** These energies, if they come from as many sensors as a model was trained on. */
    public Energies from(int sensors) {
        if (sensors() != sensors) {
            throw new BadInputException(
                    "the reports come from " + sensors() + " sensors, and the model was trained on " + sensors);
        }
        return this;
    }
}
