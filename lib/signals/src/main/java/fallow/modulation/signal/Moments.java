package fallow.modulation.signal;

/** The cumulants C₂₀ = E x², C₄₀ = E x⁴ − 3·C₂₀² and C₄₂ = E|x|⁴ − |C₂₀|² − 2·(E|x|²)²; the first two by size. */
public record Moments(double c20, double c40, double c42) {
    public static Moments of(Iq stream) {
        double secondI = 0;
        double secondQ = 0;
        double fourthI = 0;
        double fourthQ = 0;
        double fourthSize = 0;
        double share = 1.0 / stream.length();
        for (int at = 0; at < stream.iq.length; at += 2) {
            double i = stream.iq[at] * stream.iq[at] - stream.iq[at + 1] * stream.iq[at + 1];
            double q = 2 * stream.iq[at] * stream.iq[at + 1];
            secondI += share * i;
            secondQ += share * q;
            fourthI += share * (i * i - q * q);
            fourthQ += share * 2 * i * q;
            fourthSize += share * (i * i + q * q);
        }
        double c20 = StrictMath.hypot(secondI, secondQ);
        double power = stream.meanPower();
        return new Moments(
                c20,
                StrictMath.hypot(
                        fourthI - 3 * (secondI * secondI - secondQ * secondQ), fourthQ - 6 * secondI * secondQ),
                fourthSize - c20 * c20 - 2 * power * power);
    }

    public double squaredDistance(Moments other) {
        return (c20 - other.c20) * (c20 - other.c20)
                + (c40 - other.c40) * (c40 - other.c40)
                + (c42 - other.c42) * (c42 - other.c42);
    }
}
