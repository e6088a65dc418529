package fallow.measurement.array;

import fallow.input.BadInputException;
import io.jhdf.filter.Filter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** HDF5's Fletcher-32 filter. jHDF's own neither checks the sum nor takes its four bytes off the chunk. */
final class Fletcher implements Filter {
    private static final int MODULUS = 0xffff;

    @Override
    public int getId() {
        return 3;
    }

    @Override
    public String getName() {
        return "fletcher32";
    }

    @Override
    public byte[] decode(byte[] chunk, int[] settings) {
        int length = chunk.length - Integer.BYTES;
        long words = 0;
        long sums = 0;
        for (int at = 0; at < length; at += 2) {
            words += (chunk[at] & 0xff) << 8 | (at + 1 < length ? chunk[at + 1] & 0xff : 0);
            sums = (sums + words) % MODULUS;
        }
        ByteBuffer stored = ByteBuffer.wrap(chunk).order(ByteOrder.LITTLE_ENDIAN);
        if (stored.getChar(length) % MODULUS != words % MODULUS || stored.getChar(length + 2) % MODULUS != sums) {
            throw new BadInputException("it is damaged: a chunk does not match its Fletcher checksum");
        }
        return Arrays.copyOf(chunk, length);
    }
}
