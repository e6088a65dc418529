package fallow.measurement.iq;

import fallow.input.Require;
import fallow.measurement.file.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How samples are stored, in SigMF's terms. Integers of b bits are divided by 2^(b−1). Unsigned ones have 2^(b−1)
 * taken off first.
 *
 * @param midRise whether zero lies between two values, at 127.5, as in an RTL-SDR's cu8. An 8-bit WAV has it at 128
 */
public record Datatype(boolean complex, Component component, boolean bigEndian, boolean midRise) {
    private static final Pattern NAME = Pattern.compile("([cr])(f32|f64|[isu](?:8|16|32)|[is]24)(_le|_be)?");

    /** The names of NumPy, GNU Radio, UHD and URH. */
    private static final Map<String, String> ALIASES = Map.of(
            "c64",
            "cf32",
            "cfile",
            "cf32",
            "fc32",
            "cf32",
            "sc16",
            "cs16",
            "sc8",
            "cs8",
            "complex",
            "cf32",
            "complex16s",
            "cs8",
            "complex16u",
            "cu8",
            "complex32s",
            "cs16",
            "complex32u",
            "cu16");

    public enum Component {
        F32(4),
        F64(8),
        I8(1),
        I16(2),
        I24(3),
        I32(4),
        U8(1),
        U16(2),
        U32(4);

        final int bytes;

        Component(int bytes) {
            this.bytes = bytes;
        }
    }

    static boolean isName(String name) {
        return matcher(name).matches();
    }

    public static Datatype parse(String name) {
        Matcher parts = matcher(name);
        if (!parts.matches()) {
            throw Require.refusal(
                    "the datatype",
                    Words.quote(name),
                    "cf32, cs16, cs8, cu8 or a SigMF datatype such as ci16_le or rf64_be");
        }
        var component = Component.valueOf(parts.group(2).replace('s', 'i').toUpperCase(Locale.ROOT));
        boolean complex = parts.group(1).equals("c");
        return new Datatype(complex, component, "_be".equals(parts.group(3)), complex && component == Component.U8);
    }

    /** The step between neighbouring values, or 0 for floats. */
    public double step() {
        return component == Component.F32 || component == Component.F64
                ? 0
                : Math.scalb(2.0, -Byte.SIZE * component.bytes);
    }

    int sampleBytes() {
        return component.bytes * (complex ? 2 : 1);
    }

    /** Converts all that remains of {@code bytes}, one float per component. */
    float[] decode(ByteBuffer bytes) {
        bytes.order(bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        var values = new float[bytes.remaining() / component.bytes];
        if (component == Component.F32) {
            bytes.asFloatBuffer().get(values);
        } else if (component.bytes == 1) {
            var raw = new byte[values.length];
            bytes.get(raw);
            int sign = component == Component.U8 ? 0x80 : 0;
            float middle = midRise ? 0.5f : 0;
            for (int i = 0; i < values.length; i++) {
                values[i] = ((byte) (raw[i] ^ sign) + middle) * 0x1p-7f;
            }
        } else if (component.bytes == 2) {
            var raw = new short[values.length];
            bytes.asShortBuffer().get(raw);
            int sign = component == Component.U16 ? 0x8000 : 0;
            for (int i = 0; i < values.length; i++) {
                values[i] = (short) (raw[i] ^ sign) * 0x1p-15f;
            }
        } else {
            for (int i = 0; i < values.length; i++) {
                values[i] = decodeWide(bytes, i * component.bytes);
            }
        }
        return values;
    }

    @Override
    public String toString() {
        String order = component.bytes == 1 ? "" : bigEndian ? "_be" : "_le";
        return (complex ? "c" : "r") + component.name().toLowerCase(Locale.ROOT) + order;
    }

    private float decodeWide(ByteBuffer bytes, int at) {
        return switch (component) {
            case F64 -> (float) bytes.getDouble(at);
            case I24 ->
                ((bytes.get(bigEndian ? at : at + 2) << 16) | (bytes.getShort(bigEndian ? at + 1 : at) & 0xffff))
                        * 0x1p-23f;
            case U32 -> (bytes.getInt(at) ^ Integer.MIN_VALUE) * 0x1p-31f;
            default -> bytes.getInt(at) * 0x1p-31f;
        };
    }

    private static Matcher matcher(String name) {
        String lower = name.strip().toLowerCase(Locale.ROOT);
        return NAME.matcher(ALIASES.getOrDefault(lower, lower));
    }
}
