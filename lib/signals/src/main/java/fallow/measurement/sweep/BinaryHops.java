package fallow.measurement.sweep;

import fallow.input.BadInputException;
import fallow.measurement.occupancy.Hop;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;

/**
 * Little-endian records, each a header and then f32 levels. soapy_power's header is "SDRFF", u8 version, f64
 * time_start, time_stop, start, stop and step, u64 samples and the levels' size, and 2 bytes of padding. hackrf_sweep's
 * is the u32 size of all that follows, and u64 hz_low and hz_high.
 */
final class BinaryHops extends HopReader {
    static final String SOAPY_MAGIC = "SDRFF";
    static final double HACKRF_HOP_HZ = 5e6;

    private static final int SOAPY_VERSION = 2;
    private static final int SOAPY_HEADER_BYTES = 64;
    private static final int HACKRF_HEADER_BYTES = 20;
    private static final int HACKRF_MAX_BINS = 1 << 12;

    private final InputStream input;
    private final boolean soapy;
    private double epochSeconds;
    private long record;

    BinaryHops(InputStream input, boolean soapy) {
        this.input = new BufferedInputStream(input, 1 << 18);
        this.soapy = soapy;
    }

    static boolean isHackrf(byte[] start) {
        if (start.length < HACKRF_HEADER_BYTES) {
            return false;
        }
        ByteBuffer header = littleEndian(start);
        int levelBytes = header.getInt(0) - 2 * Long.BYTES;
        return levelBytes > 0
                && levelBytes % Float.BYTES == 0
                && levelBytes / Float.BYTES <= HACKRF_MAX_BINS
                && header.getLong(4) >= 0
                && header.getLong(4) < Hop.MAX_HZ
                && (double) (header.getLong(12) - header.getLong(4)) == HACKRF_HOP_HZ;
    }

    @Override
    boolean next() throws IOException {
        record++;
        int headerBytes = soapy ? SOAPY_HEADER_BYTES : HACKRF_HEADER_BYTES;
        byte[] header = input.readNBytes(headerBytes);
        if (header.length < headerBytes) {
            return header.length > 0 && endsEarly();
        }
        try {
            hop = soapy ? soapyHop(header) : hackrfHop(header);
        } catch (BadInputException fault) {
            throw fault.within(place());
        }
        byte[] body = input.readNBytes(hop.bins() * Float.BYTES);
        if (body.length < hop.bins() * Float.BYTES) {
            return endsEarly();
        }
        values = values.length < hop.bins() ? new float[hop.bins()] : values;
        littleEndian(body).asFloatBuffer().get(values, 0, hop.bins());
        for (int bin = 0; bin < hop.bins(); bin++) {
            values[bin] = Float.isFinite(values[bin]) ? values[bin] : Float.NaN;
        }
        return true;
    }

    @Override
    String time() {
        return soapy ? Instant.ofEpochMilli((long) (epochSeconds * 1000)).toString() : "";
    }

    @Override
    String place() {
        return "record " + record;
    }

    private Hop soapyHop(byte[] bytes) {
        ByteBuffer header = littleEndian(bytes);
        if (!new String(bytes, StandardCharsets.ISO_8859_1).startsWith(SOAPY_MAGIC) || header.get(5) != SOAPY_VERSION) {
            throw new BadInputException("it does not start with " + SOAPY_MAGIC + " and version " + SOAPY_VERSION);
        }
        epochSeconds = header.getDouble(6);
        int bins = Hop.binsOf(header.getDouble(22), header.getDouble(30), header.getDouble(38));
        if (header.getLong(54) != (long) bins * Float.BYTES) {
            throw new BadInputException("its header claims " + Long.toUnsignedString(header.getLong(54))
                    + " bytes of levels for " + bins + " bins");
        }
        return new Hop(header.getDouble(22), header.getDouble(30), bins, 0);
    }

    private static Hop hackrfHop(byte[] bytes) {
        if (!isHackrf(bytes)) {
            throw new BadInputException("it does not start with a size and a range of 5 MHz, as hackrf_sweep's do");
        }
        ByteBuffer header = littleEndian(bytes);
        int bins = (header.getInt(0) - 2 * Long.BYTES) / Float.BYTES;
        return new Hop((double) header.getLong(4), (double) header.getLong(12), bins, Hop.HACKRF_FIRST_BIN_STEPS);
    }

    private boolean endsEarly() {
        if (record == 1) {
            throw fault("the file ends in the middle of it");
        }
        return cutShort("Record " + record);
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
