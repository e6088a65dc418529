package fallow.measurement;

import fallow.input.FileAccess;
import fallow.input.Require;
import fallow.measurement.Occupancy.State;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Random;

/**
 * An invented band of eight 250 kHz channels from 868 MHz, for examples, tests and benchmarks. Channel 0 is never free.
 * A hopping network fills three of channels 1 to 4, and the gap that it leaves follows a cycle, slipping in 5% of the
 * slots. Channels 5 to 7 are Markov chains. One hop in 500 has a missing bin.
 *
 * @param binsPerChannel a power of two
 */
public record SyntheticBand(int sweeps, int binsPerChannel, long seed) {
    /** The band of {@code data/examples/synthetic-868mhz.csv}. */
    public static final SyntheticBand EXAMPLE = new SyntheticBand(2000, 4, 1);

    public static final int CHANNELS = 8;

    private static final int LOW_HZ = 868_000_000;
    private static final int CHANNEL_HZ = 250_000;
    private static final int CHANNELS_PER_HOP = 4;
    private static final double NOISE_DB = -32;
    private static final double NOISE_SPREAD_DB = 0.9;
    private static final double[] BUSY_DB = {-9, -18, -17, -18, -19, -13, -23, -15};
    private static final int[] GAP_CYCLE = {1, 3, 2, 4};
    private static final double SLIP_SHARE = 0.05;
    private static final int FIRST_CHAIN = 5;
    private static final double[] STAY_IDLE = {0.7, 0.75, 0.5};
    private static final double[] STAY_BUSY = {0.7, 0.9, 0.8};
    private static final int HOPS_PER_DROPOUT = 500;
    private static final LocalDateTime START = LocalDateTime.of(2000, 1, 1, 0, 0);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd, HH:mm:ss", Locale.ROOT);

    public SyntheticBand {
        Occupancy.requireSize(sweeps, CHANNELS);
        if (Integer.bitCount(Require.between("binsPerChannel", binsPerChannel, 1, 1 << 12)) != 1) {
            throw Require.refusal("binsPerChannel", binsPerChannel, "a power of two");
        }
    }

    /** What was really on the air. */
    public Occupancy truth() {
        var random = new Random(seed);
        var chainIdle = new boolean[STAY_IDLE.length];
        int[] phase = {0};
        return Occupancy.of(sweeps, CHANNELS, (slot, channel) -> {
            int chain = channel - FIRST_CHAIN;
            if (channel == 0 && random.nextDouble() >= SLIP_SHARE) {
                phase[0] = (phase[0] + 1) % GAP_CYCLE.length;
            } else if (chain >= 0) {
                chainIdle[chain] ^= random.nextDouble() >= (chainIdle[chain] ? STAY_IDLE : STAY_BUSY)[chain];
            }
            return (chain >= 0 ? chainIdle[chain] : channel == GAP_CYCLE[phase[0]]) ? State.IDLE : State.BUSY;
        });
    }

    /** Writes a new file as rtl_power would, one sweep a second, under a comment that calls it synthetic. */
    public void write(Path file) {
        Occupancy truth = truth();
        var random = new Random(~seed);
        FileAccess.create(file, bytes -> {
            var out = new OutputStreamWriter(bytes, StandardCharsets.UTF_8);
            out.write("# SYNTHETIC: made by Fallow, not measured. " + this + "\n");
            for (int sweep = 0; sweep < sweeps; sweep++) {
                for (int first = 0; first < CHANNELS; first += CHANNELS_PER_HOP) {
                    out.append(line(truth, sweep, first, random));
                }
            }
            out.flush();
        });
    }

    private StringBuilder line(Occupancy truth, int sweep, int firstChannel, Random random) {
        int lowHz = LOW_HZ + firstChannel * CHANNEL_HZ;
        int bins = CHANNELS_PER_HOP * binsPerChannel;
        var line = new StringBuilder(TIME.format(START.plusSeconds(sweep)));
        line.append(", " + lowHz + ", " + (lowHz + CHANNELS_PER_HOP * CHANNEL_HZ) + ", ");
        appendHundredths(line, (double) CHANNEL_HZ / binsPerChannel).append(", 4096");
        int dropout = random.nextInt(HOPS_PER_DROPOUT * bins);
        int lastStart = 0;
        for (int bin = 0; bin < bins; bin++) {
            int channel = firstChannel + bin / binsPerChannel;
            double db = truth.idle(sweep, channel) ? NOISE_DB : BUSY_DB[channel];
            lastStart = line.length();
            if (bin == dropout) {
                line.append(", nan");
            } else {
                appendHundredths(line.append(", "), db + NOISE_SPREAD_DB * random.nextGaussian());
            }
        }
        return line.append(line.substring(lastStart)).append('\n');
    }

    private static StringBuilder appendHundredths(StringBuilder text, double value) {
        long hundredths = Math.round(Math.abs(value) * 100);
        return text.append(value < 0 ? "-" : "")
                .append(hundredths / 100)
                .append('.')
                .append(hundredths / 10 % 10)
                .append(hundredths % 10);
    }
}
