package fallow.sensing;

import fallow.experiment.Budget;
import fallow.experiment.Footprint;
import fallow.experiment.Kind;
import fallow.experiment.RunContext;
import fallow.experiment.Scenario;
import fallow.input.BadInputException;
import fallow.input.Default;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.radio.Decibels;
import fallow.radio.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Sensors report energies to a fusion centre, which decides whether any owner of the channel is on. A report is Gamma
 * with shape {@code samples} and mean 1 + Σ over active owners of powerMw · d^−pathLossExponent / noise, with d in
 * metres.
 *
 * @param activeProbability the chance that each owner is on, independently of the others
 * @param trainReports reports that the fusion centre learns from; one report holds an energy from every sensor
 * @param testReports fresh reports that it is scored on
 */
public record SensorNetwork(
        List<Position> owners,
        List<Position> sensors,
        @Default("100") double powerMw,
        @Default("0.5") double activeProbability,
        @Default("4") double pathLossExponent,
        @Default("-86") double noiseDbm,
        @Default("25") int samples,
        @Default("1000") int trainReports,
        @Default("100000") int testReports)
        implements Scenario {
    private static final int MAX_OWNERS = 64;
    private static final int MAX_SENSORS = 1024;
    private static final int MAX_TRAINING_ENERGIES = 10_000_000;
    private static final double MAX_SNR = 1e14;

    public SensorNetwork {
        owners = Require.entries("owners", owners, MAX_OWNERS);
        sensors = Require.entries("sensors", sensors, MAX_SENSORS);
        Require.positive("powerMw", powerMw, 1e12);
        Require.probability("activeProbability", activeProbability);
        Require.between("pathLossExponent", pathLossExponent, 0, 10);
        Require.between("noiseDbm", noiseDbm, -200, 100);
        Require.between("samples", samples, 1, 10_000_000);
        Require.between("trainReports", trainReports, 1, Math.min(1_000_000, MAX_TRAINING_ENERGIES / sensors.size()));
        Require.between("testReports", testReports, 1, 10_000_000);
        for (int owner = 0; owner < owners.size(); owner++) {
            for (int sensor = 0; sensor < sensors.size(); sensor++) {
                double metres = owners.get(owner).metresTo(sensors.get(sensor));
                if (!(snr(powerMw, metres, pathLossExponent, noiseDbm) <= MAX_SNR)) {
                    throw new BadInputException("sensors[" + sensor + "] is " + Require.plain(metres)
                            + " m from owners[" + owner + "], which gives an SNR above 140 dB; move them apart");
                }
            }
        }
    }

    /** One 100 mW owner at the origin, on half of the time, and sensors at these distances along the x axis. */
    public static SensorNetwork line(double... metres) {
        List<Position> sensors = new ArrayList<>();
        for (double x : metres) {
            sensors.add(new Position(x, 0));
        }
        return new SensorNetwork(List.of(new Position(0, 0)), sensors, 100, 0.5, 4, -86, 25, 1000, 100_000);
    }

    /** {@code side} × {@code side} positions that fill a square of this width around the origin. */
    public static List<Position> grid(int side, double widthMetres) {
        Require.between("side", side, 1, (int) Math.sqrt(MAX_SENSORS));
        double step = widthMetres / Math.max(1, side - 1);
        double middle = (side - 1) / 2.0;
        List<Position> positions = new ArrayList<>();
        for (int column = 0; column < side; column++) {
            for (int row = 0; row < side; row++) {
                positions.add(new Position((column - middle) * step, (row - middle) * step));
            }
        }
        return List.copyOf(positions);
    }

    public SensorNetwork owners(List<Position> positions) {
        return Settings.with(this, "owners", positions);
    }

    public SensorNetwork sensors(List<Position> positions) {
        return Settings.with(this, "sensors", positions);
    }

    public SensorNetwork powerMw(double value) {
        return Settings.with(this, "powerMw", value);
    }

    public SensorNetwork activeProbability(double value) {
        return Settings.with(this, "activeProbability", value);
    }

    public SensorNetwork pathLossExponent(double value) {
        return Settings.with(this, "pathLossExponent", value);
    }

    public SensorNetwork noiseDbm(double value) {
        return Settings.with(this, "noiseDbm", value);
    }

    public SensorNetwork samples(int count) {
        return Settings.with(this, "samples", count);
    }

    public SensorNetwork trainReports(int count) {
        return Settings.with(this, "trainReports", count);
    }

    public SensorNetwork testReports(int count) {
        return Settings.with(this, "testReports", count);
    }

    /** The reports that every rule trains on in this run. */
    public Reports training(RunContext run) {
        return Reports.draw(this, trainReports, run.random("training reports"));
    }

    @Override
    public Kind<SensorNetwork> kind() {
        return new CooperativeKind();
    }

    @Override
    public Optional<String> caveat(Budget budget) {
        return budget.withoutSlots("trainReports and testReports");
    }

    /** Of a rule that keeps so many bytes for each training report, and so many more for each of its energies. */
    public Footprint footprint(double reportBytes, double energyBytes) {
        double training = trainReports * (reportBytes + (2 * Float.BYTES + energyBytes) * sensors.size());
        return new Footprint(training + 2.0 * Double.BYTES * testReports, "trainReports or testReports");
    }

    /** Received power over noise power, as [owner][sensor]. */
    public double[][] snrs() {
        return owners.stream()
                .map(owner -> sensors.stream()
                        .mapToDouble(sensor -> snr(powerMw, owner.metresTo(sensor), pathLossExponent, noiseDbm))
                        .toArray())
                .toArray(double[][]::new);
    }

    private static double snr(double powerMw, double metres, double exponent, double noiseDbm) {
        return powerMw * StrictMath.pow(metres, -exponent) / Decibels.toLinear(noiseDbm);
    }
}
