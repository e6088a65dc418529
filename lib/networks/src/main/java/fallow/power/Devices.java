package fallow.power;

import fallow.radio.Decibels;
import fallow.radio.DopplerFading;
import fallow.radio.Position;
import fallow.radio.Shadowing;
import fallow.radio.Walk;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * The devices of one drop, as they move. No action touches them. The gain from a station d km away is
 *
 * <pre>
 * 38 dBm − (128.1 + 37.6·log₁₀ d) dB − shadowing + fading − (−114 dBm)
 * </pre>
 */
final class Devices {
    static final double SLOT_SECONDS = 0.02;
    static final double TOP_POWER_DBM = 38;
    private static final double NOISE_DBM = -114;
    private static final double LOSS_AT_1_KM_DB = 128.1;
    private static final double LOSS_PER_DECADE_DB = 37.6;
    private static final double SHADOWING_DB = 10;
    private static final double DECORRELATION_METRES = 10;
    private static final double CARRIER_GHZ = 2;
    private static final int HANDOVER_SLOTS = 50;

    private static final float DOUBLINGS_PER_DB = (float) (1 / Decibels.fromLinear(2));
    private static final float SNR_AT_1_METRE_DB =
            (float) (TOP_POWER_DBM - NOISE_DBM - LOSS_AT_1_KM_DB + 3 * LOSS_PER_DECADE_DB);

    private final Cells cells;
    private final Device[] all;

    /** In the order of {@link Gains#byDevice}. */
    private final float[] squaredMetres;

    private final float[] shadowingDb;

    Devices(Cells cells, int links, double topSpeedMps, RandomGenerator random) {
        this.cells = cells;
        all = new Device[links];
        Arrays.setAll(all, link -> new Device(topSpeedMps, random));
        squaredMetres = new float[links * cells.count()];
        shadowingDb = new float[squaredMetres.length];
    }

    Position position(int link) {
        return new Position(all[link].walk.xMetres(), all[link].walk.yMetres());
    }

    void move() {
        for (Device device : all) {
            device.move();
        }
    }

    void writeGains(Gains into) {
        float[] gains = into.byDevice();
        for (int link = 0, at = 0; link < all.length; link++) {
            Device device = all[link];
            into.serving()[link] = device.serving;
            for (int cell = 0; cell < cells.count(); cell++, at++) {
                double east = device.walk.xMetres() - cells.xMetres[cell];
                double north = device.walk.yMetres() - cells.yMetres[cell];
                squaredMetres[at] = (float) (east * east + north * north);
                shadowingDb[at] = device.shadowing.db(cell);
                gains[at] = device.fading.gain(cell);
            }
        }
        // Loops of their own, which the compiler turns into vector code.
        for (int at = 0; at < gains.length; at++) {
            squaredMetres[at] = Binary.log2(squaredMetres[at]);
        }
        for (int at = 0; at < gains.length; at++) {
            float lost = (float) (LOSS_PER_DECADE_DB / 20) * squaredMetres[at];
            gains[at] *= Binary.exp2(DOUBLINGS_PER_DB * (SNR_AT_1_METRE_DB - shadowingDb[at]) - lost);
        }
    }

    private final class Device implements Walk.Area {
        private final Walk walk;
        private final Shadowing shadowing;
        private final DopplerFading fading;
        private int serving;
        private int standsIn;
        private int slotsAway;

        Device(double topSpeedMps, RandomGenerator random) {
            serving = random.nextInt(cells.count());
            standsIn = serving;
            walk = new Walk(cells.drawIn(serving, random), topSpeedMps, random);
            shadowing = new Shadowing(cells.count(), SHADOWING_DB, DECORRELATION_METRES, random);
            fading = new DopplerFading(cells.count(), CARRIER_GHZ, random);
        }

        void move() {
            walk.move(SLOT_SECONDS, this);
            standsIn = cells.at(walk.xMetres(), walk.yMetres(), standsIn);
            slotsAway = standsIn == serving ? 0 : slotsAway + 1;
            serving = slotsAway >= HANDOVER_SLOTS ? standsIn : serving;
            shadowing.move(SLOT_SECONDS * walk.speedMps());
            fading.move(SLOT_SECONDS * walk.speedMps());
        }

        @Override
        public boolean holds(double xMetres, double yMetres) {
            return cells.at(xMetres, yMetres, standsIn) != Cells.NONE;
        }
    }
}
