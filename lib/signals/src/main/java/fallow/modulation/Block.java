package fallow.modulation;

import fallow.modulation.likelihood.Alphabet;
import fallow.radio.NoiseLaw;
import org.ejml.data.ZMatrixRMaj;

/** One block as it was received, with the truth behind it. Only the bound and the scorer look at that. */
public final class Block {
    final ZMatrixRMaj channel;
    private final Samples received;
    private final Modulation sent;
    private final NoiseLaw noise;

    Block(Samples received, Modulation sent, ZMatrixRMaj channel, NoiseLaw noise) {
        this.received = received;
        this.sent = sent;
        this.channel = channel;
        this.noise = noise;
    }

    public Samples received() {
        return received;
    }

    public Modulation sent() {
        return sent;
    }

    public NoiseLaw noise() {
        return noise;
    }

    /** Every H·s: where the samples would lie without noise. */
    public Samples centroids() {
        return new Samples(new Alphabet(sent.constellation(), channel.numCols).centroids(channel));
    }
}
