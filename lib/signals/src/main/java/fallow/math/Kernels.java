package fallow.math;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Inner loops. The Vector API's own exp, log and lane sums may round differently once compiled, which would make a
 * seed's result depend on timing, so they are spelt out here.
 */
public final class Kernels {
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
    private static final Class<?> FLOAT_CLASS = FLOATS.vectorType();
    private static final Class<?> DOUBLE_CLASS = DOUBLES.vectorType();
    private static final int MANTISSA_BITS = 23;
    private static final int ROOT_HALF_BITS = Float.floatToIntBits((float) Math.sqrt(0.5));
    private static final float LN_2 = (float) Math.log(2);
    private static final float DB_PER_NEPER = (float) (10 / Math.log(10));
    private static final float DB_PER_EXPONENT_BIT = (float) (10 * Math.log10(2) / (1 << MANTISSA_BITS));

    /** Adding this rounds a float to a whole number, which is then its lowest bits. */
    private static final float ROUNDER = 3 << (MANTISSA_BITS - 1);

    private Kernels() {}

    /**
     * A vector that a loop has summed. JDK 17 loses track of its class, and if a method is then called on it, every
     * turn of the loop makes an object. The cast tells it the class.
     */
    public static FloatVector summed(FloatVector sum) {
        return (FloatVector) FLOAT_CLASS.cast(sum);
    }

    /** A count of floats, rounded up. */
    public static int inWholeVectors(int count) {
        return FLOATS.loopBound(count + FLOATS.length() - 1);
    }

    public static void addScaled(float[] sums, float weight, float[] values) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += weight * values[i];
        }
    }

    public static double[] widened(float[] values) {
        double[] wide = new double[values.length];
        for (int i = 0; i < wide.length; i++) {
            wide[i] = values[i];
        }
        return wide;
    }

    /** ln(eᵃ + eᵇ). */
    public static double logOfSum(double a, double b) {
        double gap = Math.abs(a - b);
        return Math.max(a, b) + (gap < 20 ? Math.log(1 + Math.exp(-gap)) : 0);
    }

    public static double dot(double[] x, int xFrom, double[] y, int yFrom, int count) {
        DoubleVector sums = DoubleVector.zero(DOUBLES);
        int i = 0;
        for (; i < DOUBLES.loopBound(count); i += DOUBLES.length()) {
            sums = DoubleVector.fromArray(DOUBLES, x, xFrom + i)
                    .fma(DoubleVector.fromArray(DOUBLES, y, yFrom + i), sums);
        }
        double sum = 0;
        for (double lane : ((DoubleVector) DOUBLE_CLASS.cast(sums)).toArray()) {
            sum += lane;
        }
        for (; i < count; i++) {
            sum += x[xFrom + i] * y[yFrom + i];
        }
        return sum;
    }

    /** Fills an array with 10·log₁₀ of the positive values from {@code first} on. */
    public static void decibels(float[] values, int first, float[] into) {
        int whole = FLOATS.loopBound(into.length);
        decibels(values, first, into, whole);
        if (whole < into.length) {
            float[] rest = Arrays.copyOfRange(values, first + whole, first + whole + FLOATS.length());
            decibels(rest, 0, rest, rest.length);
            System.arraycopy(rest, 0, into, whole, into.length - whole);
        }
    }

    /** Of whole vectors, as 2ᵉ·m with ln m = 2·artanh((m − 1)/(m + 1)). */
    private static void decibels(float[] values, int first, float[] into, int count) {
        FloatVector term1 = FloatVector.broadcast(FLOATS, 2 * DB_PER_NEPER);
        FloatVector term3 = FloatVector.broadcast(FLOATS, 2 * DB_PER_NEPER / 3);
        FloatVector term5 = FloatVector.broadcast(FLOATS, 2 * DB_PER_NEPER / 5);
        FloatVector term7 = FloatVector.broadcast(FLOATS, 2 * DB_PER_NEPER / 7);
        for (int i = 0; i < count; i += FLOATS.length()) {
            IntVector bits = FloatVector.fromArray(FLOATS, values, first + i).reinterpretAsInts();
            IntVector exponentBits = bits.sub(ROOT_HALF_BITS).and(-1 << MANTISSA_BITS);
            FloatVector m = bits.sub(exponentBits).reinterpretAsFloats();
            FloatVector s = m.sub(1f).div(m.add(1f));
            FloatVector z = s.mul(s);
            FloatVector octaves = (FloatVector) exponentBits.convert(VectorOperators.I2F, 0);
            z.fma(term7, term5)
                    .fma(z, term3)
                    .fma(z, term1)
                    .fma(s, octaves.mul(DB_PER_EXPONENT_BIT))
                    .intoArray(into, i);
        }
    }

    /** Replaces x ≥ 0 with exp(−rate · x), as 2ⁿ·eʳ with a small r. The count is a whole number of vectors. */
    public static void decay(float[] values, int count, float rate) {
        float halvings = -rate / LN_2;
        for (int i = 0; i < count; i += FLOATS.length()) {
            FloatVector power = FloatVector.fromArray(FLOATS, values, i).mul(halvings);
            // The floor keeps later products clear of subnormal numbers, which are slow.
            power = power.blend(-80f, power.lt(-80f));
            FloatVector rounded = power.add(ROUNDER);
            FloatVector r = power.sub(rounded.sub(ROUNDER)).mul(LN_2);
            FloatVector series =
                    r.mul(1f / 720).add(1f / 120).mul(r).add(1f / 24).mul(r).add(1f / 6);
            series = series.mul(r).add(0.5f).mul(r).add(1f).mul(r).add(1f);
            IntVector scale = rounded.reinterpretAsInts().lanewise(VectorOperators.LSHL, MANTISSA_BITS);
            series.reinterpretAsInts().add(scale).reinterpretAsFloats().intoArray(values, i);
        }
    }
}
