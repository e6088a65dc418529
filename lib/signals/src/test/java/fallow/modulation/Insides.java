package fallow.modulation;

import fallow.modulation.signal.Iq;
import org.ejml.data.ZMatrixRMaj;

/** What the public types hide, for the tests of the packages below. */
public final class Insides {
    private Insides() {}

    public static Iq iq(Samples samples) {
        return samples.values;
    }

    public static ZMatrixRMaj channel(Block block) {
        return block.channel;
    }
}
