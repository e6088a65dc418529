package fallow.radio;

/** Power ratios in dB, and so also dBm and mW. */
public final class Decibels {
    private Decibels() {}

    public static double toLinear(double db) {
        return StrictMath.pow(10, db / 10);
    }

    public static double fromLinear(double ratio) {
        return 10 * StrictMath.log10(ratio);
    }
}
