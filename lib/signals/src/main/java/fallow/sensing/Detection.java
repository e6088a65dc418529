package fallow.sensing;

import fallow.experiment.Budget;
import fallow.experiment.Kind;
import fallow.experiment.Scenario;
import fallow.input.Conditional;
import fallow.input.Default;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.radio.Decibels;
import java.util.Optional;

/**
 * One sensor decides between noise alone, x = n, and a signal in noise, x = s + n. Both are complex Gaussian and white
 * in time. Powers are in units of the believed noise power: E[s sᴴ]ᵢⱼ = snr · correlation^|i−j| and E[n nᴴ] = σ²I.
 *
 * @param samples complex samples per antenna in one decision
 * @param snrDb signal power over believed noise power, per sample and antenna
 * @param noiseUncertaintyDb each trial's σ² is uniform in dB within ± this of the believed power
 * @param falseAlarm the rate that thresholds hold at the worst σ²
 * @param trials decisions made with the signal, and as many again without
 */
public record Detection(
        @Default("1") int antennas,
        int samples,
        double snrDb,
        @Default("0") double correlation,
        @Default("0") double noiseUncertaintyDb,
        @Default("0.1") double falseAlarm,
        @Default("20000") int trials)
        implements Scenario, Conditional {
    public static final int MAX_ANTENNAS = 64;

    public Detection {
        Require.between("antennas", antennas, 1, MAX_ANTENNAS);
        Require.between("samples", samples, 1, 1_000_000_000);
        Require.between("snrDb", snrDb, -100, 100);
        Require.between("correlation", correlation, -1, 1);
        Require.between("noiseUncertaintyDb", noiseUncertaintyDb, 0, 30);
        Require.between("falseAlarm", falseAlarm, 1e-12, 0.999);
        Require.between("trials", trials, 1, 10_000_000);
    }

    /** One antenna, known noise, a false-alarm rate of 0.1 and 20,000 trials. */
    public static Detection of(int samples, double snrDb) {
        return new Detection(1, samples, snrDb, 0, 0, 0.1, 20_000);
    }

    public Detection antennas(int count) {
        return Settings.with(this, "antennas", count);
    }

    public Detection samples(int count) {
        return Settings.with(this, "samples", count);
    }

    public Detection snrDb(double value) {
        return Settings.with(this, "snrDb", value);
    }

    public Detection correlation(double value) {
        return Settings.with(this, "correlation", value);
    }

    public Detection noiseUncertaintyDb(double value) {
        return Settings.with(this, "noiseUncertaintyDb", value);
    }

    public Detection falseAlarm(double rate) {
        return Settings.with(this, "falseAlarm", rate);
    }

    public Detection trials(int count) {
        return Settings.with(this, "trials", count);
    }

    /**
     * The SNR below which no number of samples makes the energy detector reliable: ρ − 1/ρ, where the noise power lies
     * from 1/ρ to ρ. It is −∞ when the noise is known.
     */
    public double snrWallDb() {
        return Decibels.fromLinear(highestNoise() - 1 / highestNoise());
    }

    @Override
    public Kind<Detection> kind() {
        return new DetectionKind();
    }

    @Override
    public Optional<String> caveat(Budget budget) {
        return budget.withoutSlots("trials");
    }

    @Override
    public Optional<String> unusedUnless(String path) {
        return Optional.of("there are several antennas").filter(need -> path.equals("correlation") && antennas == 1);
    }

    public double highestNoise() {
        return noiseAt(1);
    }

    /** The noise power at a place in its range, from 0 (lowest) to 1 (highest). */
    public double noiseAt(double place) {
        return Decibels.toLinear((2 * place - 1) * noiseUncertaintyDb);
    }
}
