package fallow.bench;

import fallow.sharing.Band;
import fallow.sharing.PrimaryModel;
import fallow.sharing.Reward;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** The gauntlet's random bands. Up to the 100th, any ten in a row have each model of the primary users with each reward. */
final class GauntletBands {
    static final int COUNT = 130;

    /** From this one on, bands are small and have queues, own-channel sensing or sensing errors. */
    private static final int FIRST_VARIANT = 101;

    /** Defaults may be chosen on the bands before this one. */
    static final int FIRST_HELD_OUT = 51;

    private GauntletBands() {}

    /** The band of a number from 1 to {@link #COUNT}. */
    static Band numbered(int number) {
        var random = new SplittableRandom(number);
        if (number >= FIRST_VARIANT) {
            return variant(number, random);
        }
        int channels = (int) logUniform(2, 65, random);
        return Band.markov(channels)
                .users((int) logUniform(1, 13, random))
                .activeRate(random.nextInt(2, 11) / 10.0)
                .powersMw(random.nextInt(3) == 0 ? new double[] {1, 10, 100} : new double[] {20})
                .primary(primary(number, channels, random))
                .reward(
                        number % 2 == 0
                                ? Reward.capacity(Math.rint(logUniform(1, 30, random)))
                                : Reward.threshold(Math.rint(logUniform(5, 100, random)), 30, 1, 8));
    }

    private static Band variant(int number, RandomGenerator random) {
        int channels = (int) logUniform(1, 9, random);
        int users = random.nextInt(1, 7);
        Band band = Band.markov(channels)
                .users(users)
                .powersMw(random.nextInt(3) == 0 ? new double[] {1, 10, 100} : new double[] {20});
        band = number % 2 == 0 ? band.reward(Reward.ack()) : band;
        return switch (number % 3) {
            case 0 -> band.traffic(Math.min(0.4, random.nextDouble(0.08, 0.25) * channels / users), 100);
            case 1 -> band.activeRate(random.nextInt(2, 11) / 10.0).ownChannelSensing();
            default ->
                band.activeRate(random.nextInt(2, 11) / 10.0)
                        .sensingErrors(random.nextDouble(0.3), random.nextDouble(0.3));
        };
    }

    private static PrimaryModel primary(int number, int channels, RandomGenerator random) {
        int periodSlots = random.nextInt(2, 17);
        return switch (number % 5) {
            case 0 -> PrimaryModel.markov();
            case 1 -> PrimaryModel.correlated(random.nextInt(3, 11) / 10.0);
            case 2 -> PrimaryModel.changing(random.nextInt(20_000, 150_000));
            case 3 -> PrimaryModel.periodic(periodSlots, random.nextInt(1, periodSlots));
            default -> PrimaryModel.hopping(random.nextInt(1, 5), (int) logUniform(1, channels / 2 + 1, random));
        };
    }

    private static double logUniform(double least, double bound, RandomGenerator random) {
        return least * StrictMath.pow(bound / least, random.nextDouble());
    }
}
