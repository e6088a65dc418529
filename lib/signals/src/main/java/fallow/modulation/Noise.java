package fallow.modulation;

import fallow.input.Conditional;
import fallow.input.Default;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.radio.NoiseLaw;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * The kind of noise in a {@link Transmission}, whose SNR sets its power. See {@link NoiseLaw} for the equations.
 *
 * @param impulseShare the share of samples that an impulse hits, in all types but {@code gaussian}
 * @param impulseRatio an impulse's power over the background's
 * @param correlation of neighbouring samples of {@code correlated} noise
 */
public record Noise(
        Type type,
        @Default("0.1") double impulseShare,
        @Default("20") double impulseRatio,
        @Default("0.7") double correlation)
        implements Conditional {
    public enum Type {
        /** White and Gaussian. */
        GAUSSIAN,
        /** White, with impulses. */
        MIXTURE,
        /** The mixture through a first-order autoregressive filter. */
        CORRELATED,
        /** One of the other three, drawn for each block. */
        UNCERTAIN
    }

    public Noise {
        Require.probability("impulseShare", impulseShare);
        Require.between("impulseRatio", impulseRatio, 1, 1e6);
        Require.between("correlation", correlation, -0.99, 0.99);
    }

    public static Noise gaussian() {
        return of(Type.GAUSSIAN);
    }

    public static Noise mixture() {
        return of(Type.MIXTURE);
    }

    public static Noise correlated() {
        return of(Type.CORRELATED);
    }

    public static Noise uncertain() {
        return of(Type.UNCERTAIN);
    }

    private static Noise of(Type type) {
        return new Noise(type, 0.1, 20, 0.7);
    }

    public Noise impulseShare(double share) {
        return Settings.with(this, "impulseShare", share);
    }

    public Noise impulseRatio(double ratio) {
        return Settings.with(this, "impulseRatio", ratio);
    }

    public Noise correlation(double ofNeighbours) {
        return Settings.with(this, "correlation", ofNeighbours);
    }

    @Override
    public Optional<String> unusedUnless(String path) {
        boolean impulses = type != Type.GAUSSIAN;
        return Optional.ofNullable(
                switch (path) {
                    case "impulseShare" -> impulses && impulseRatio > 1 ? null : "the noise has impulses";
                    case "impulseRatio" -> impulses && impulseShare > 0 ? null : "the noise has impulses";
                    case "correlation" ->
                        impulses && type != Type.MIXTURE ? null : "the noise is correlated or uncertain";
                    default -> null;
                });
    }

    boolean mayBeCorrelated() {
        return (type == Type.CORRELATED || type == Type.UNCERTAIN) && correlation != 0;
    }

    /** The law of one block's noise. */
    NoiseLaw law(double power, RandomGenerator random) {
        // Drawn for every type, so that all types see the same random numbers after it.
        Type drawn = Type.values()[random.nextInt(3)];
        return switch (type == Type.UNCERTAIN ? drawn : type) {
            case MIXTURE -> NoiseLaw.withPower(power, impulseShare, impulseRatio, 0);
            case CORRELATED -> NoiseLaw.withPower(power, impulseShare, impulseRatio, correlation);
            default -> NoiseLaw.gaussian(power);
        };
    }
}
