package fallow.power;

import java.util.Arrays;

/**
 * The channel in one slot. A gain is the SNR, as a ratio, that a station's top power gives a device.
 *
 * @param byDevice for each device in turn, its gain from each station
 * @param serving each device's station
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Gains(int cells, float[] byDevice, int[] serving) {
    static Gains blank(int cells, int links) {
        return new Gains(cells, new float[cells * links], new int[links]);
    }

    int links() {
        return serving.length;
    }

    /** What one link's sender gives another link's device. */
    float between(int sender, int receiver) {
        return byDevice[receiver * cells + serving[sender]];
    }

    float own(int link) {
        return between(link, link);
    }

    void copyFrom(Gains other) {
        System.arraycopy(other.byDevice, 0, byDevice, 0, byDevice.length);
        System.arraycopy(other.serving, 0, serving, 0, serving.length);
    }

    /**
     * Writes all that each device receives, its own signal and the noise included.
     *
     * @param powers by link, as shares of the top power
     * @param ofStation a spare array with an entry for each cell
     */
    void writeReceived(double[] powers, double[] ofStation, double[] into) {
        Arrays.fill(ofStation, 0);
        for (int link = 0; link < serving.length; link++) {
            ofStation[serving[link]] += powers[link];
        }
        for (int link = 0; link < serving.length; link++) {
            double sum = 1;
            for (int cell = 0; cell < cells; cell++) {
                sum += byDevice[link * cells + cell] * ofStation[cell];
            }
            into[link] = sum;
        }
    }
}
