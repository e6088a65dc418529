package fallow.power;

/**
 * Logarithms and powers of two to a float's precision. They are most of a slot's work, and unlike those of
 * {@link StrictMath} they are a few operations that the compiler turns into vector code.
 */
final class Binary {
    private static final int MANTISSA_BITS = 23;
    private static final int SQRT_HALF_BITS = Float.floatToRawIntBits((float) Math.sqrt(0.5));

    /** Adding this rounds a small float to a whole number, which then stands in the sum's lowest bits. */
    private static final float ROUNDER = 0x1.8p23f;

    private Binary() {}

    /** Of a positive number, as its exponent plus the series of 2·artanh((m − 1) / (m + 1)), with m from √½ to √2. */
    static float log2(float x) {
        int bits = Float.floatToRawIntBits(x);
        int exponent = (bits - SQRT_HALF_BITS) >> MANTISSA_BITS;
        float m = Float.intBitsToFloat(bits - (exponent << MANTISSA_BITS));
        float t = (m - 1) / (m + 1);
        float square = t * t;
        return exponent + t * (2.88539f + square * (0.9617967f + square * (0.577078f + square * 0.4321986f)));
    }

    /** The same for a number beyond a float's range. */
    static double log2(double x) {
        int exponent = Math.getExponent(x);
        double mantissa = Double.longBitsToDouble(Double.doubleToRawLongBits(x) - ((long) exponent << 52));
        return exponent + (double) log2((float) mantissa);
    }

    /** For x from −126 to 127, as 2ⁿ times the series of 2ᶠ, with a whole n and |f| ≤ ½. */
    static float exp2(float x) {
        float rounded = x + ROUNDER;
        float f = x - (rounded - ROUNDER);
        float series =
                1 + f * (0.6931472f + f * (0.2402265f + f * (5.550411e-2f + f * (9.618129e-3f + f * 1.3333558e-3f))));
        return Float.intBitsToFloat(
                Float.floatToRawIntBits(series) + (Float.floatToRawIntBits(rounded) << MANTISSA_BITS));
    }
}
