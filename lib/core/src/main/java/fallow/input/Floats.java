package fallow.input;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;

/** Weights as every file holds them: little-endian 32-bit floats, in Base64. */
public final class Floats {
    private Floats() {}

    public static String encode(float[] values) {
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(values);
        return Base64.getEncoder().encodeToString(bytes.array());
    }

    /** The finite floats in {@code text}, which messages call {@code name}. */
    public static float[] decode(String name, String text) {
        byte[] bytes;
        try {
            bytes = Base64.getDecoder().decode(text);
        } catch (IllegalArgumentException fault) {
            throw new BadInputException(name + " is not Base64", fault);
        }
        if (bytes.length % Float.BYTES != 0) {
            throw new BadInputException(name + " is cut short: its " + bytes.length + " bytes are no whole floats");
        }
        var values = new float[bytes.length / Float.BYTES];
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(values);
        for (float value : values) {
            if (!Float.isFinite(value)) {
                throw new BadInputException("a weight is " + value + ": the training diverged; lower learningRate");
            }
        }
        return values;
    }

    /** The same, for a network that has {@code count} weights. */
    public static float[] decode(String name, String text, int count) {
        float[] values = decode(name, text);
        if (values.length != count) {
            throw new BadInputException(name + " holds " + values.length + " weights; this network has " + count);
        }
        return values;
    }
}
