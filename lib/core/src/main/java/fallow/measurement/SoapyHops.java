package fallow.measurement;

import fallow.input.BadInputException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * soapy_power's binary records, little-endian: "SDRFF", u8 version, f64 time_start, time_stop, start, stop and step,
 * u64 samples and size, 2 bytes of padding, and then size bytes of f32 levels.
 */
final class SoapyHops implements Hop.Reader {
    static final String MAGIC = "SDRFF";
    private static final int VERSION = 2;
    private static final int HEADER_BYTES = 64;

    private final InputStream input;
    private final List<String> notes = new ArrayList<>();
    private float[] levels = {};
    private Hop hop = new Hop(0, 0, 0, 0);
    private double epochSeconds;
    private long record;

    SoapyHops(InputStream input) {
        this.input = new BufferedInputStream(input, 1 << 18);
    }

    @Override
    public boolean next() throws IOException {
        record++;
        byte[] start = input.readNBytes(HEADER_BYTES);
        if (start.length < HEADER_BYTES) {
            return start.length > 0 && cutShort();
        }
        try {
            hop = parse(start);
        } catch (BadInputException fault) {
            throw fault.within("record " + record);
        }
        byte[] body = input.readNBytes(hop.bins() * Float.BYTES);
        if (body.length < hop.bins() * Float.BYTES) {
            return cutShort();
        }
        levels = levels.length < hop.bins() ? new float[hop.bins()] : levels;
        ByteBuffer.wrap(body).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(levels, 0, hop.bins());
        for (int bin = 0; bin < hop.bins(); bin++) {
            levels[bin] = Math.abs(levels[bin]) < Levels.LIMIT ? levels[bin] : Float.NaN;
        }
        return true;
    }

    @Override
    public Hop hop() {
        return hop;
    }

    @Override
    public float[] levelsDb() {
        return levels;
    }

    @Override
    public String time() {
        return Instant.ofEpochMilli((long) (epochSeconds * 1000)).toString();
    }

    @Override
    public BadInputException fault(String cause) {
        return new BadInputException(cause).within("record " + record);
    }

    @Override
    public List<String> notes() {
        return notes;
    }

    private Hop parse(byte[] bytes) {
        ByteBuffer header = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        if (!new String(bytes, StandardCharsets.ISO_8859_1).startsWith(MAGIC) || header.get(5) != VERSION) {
            throw new BadInputException("it does not start with " + MAGIC + " and version " + VERSION);
        }
        epochSeconds = header.getDouble(6);
        double lowHz = header.getDouble(22);
        double highHz = header.getDouble(30);
        double stepHz = header.getDouble(38);
        int bins = Hop.binsOf(lowHz, highHz, stepHz);
        if (header.getLong(54) != (long) bins * Float.BYTES) {
            throw new BadInputException("its header claims " + Long.toUnsignedString(header.getLong(54))
                    + " bytes of levels for " + bins + " bins");
        }
        return new Hop(lowHz, highHz, stepHz, bins);
    }

    private boolean cutShort() {
        if (record == 1) {
            throw fault("the file ends in the middle of it");
        }
        notes.add("Record " + record + ", the last, is cut short and was left out.");
        return false;
    }
}
