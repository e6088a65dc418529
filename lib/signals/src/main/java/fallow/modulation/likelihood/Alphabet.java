package fallow.modulation.likelihood;

import fallow.modulation.signal.Iq;
import fallow.radio.Constellation;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;

/** Every vector s that {@code tx} antennas can send: the chapter's reconstructive coefficient matrix A. */
public final class Alphabet {
    final Constellation constellation;
    final int tx;
    final int size;
    /** One vector a row. The last antenna's symbol changes fastest. */
    final ZMatrixRMaj vectors;

    public Alphabet(Constellation constellation, int tx) {
        this.constellation = constellation;
        this.tx = tx;
        size = (int) Math.round(Math.pow(constellation.size(), tx));
        vectors = new ZMatrixRMaj(size, tx);
        for (int vector = 0; vector < size; vector++) {
            for (int antenna = tx - 1, rest = vector; antenna >= 0; antenna--, rest /= constellation.size()) {
                int point = rest % constellation.size();
                vectors.set(vector, antenna, constellation.i(point), constellation.q(point));
            }
        }
    }

    /** The vectors as samples of {@code tx} antennas. */
    public Iq points() {
        return new Iq(vectors.data, tx);
    }

    /** Centroid reconstruction, equation (6.22): μ_k = H·s_k. */
    public Iq centroids(ZMatrixRMaj channel) {
        var centroids = new ZMatrixRMaj(size, channel.numRows);
        CommonOps_ZDRM.mult(vectors, CommonOps_ZDRM.transpose(channel, null), centroids);
        return new Iq(centroids.data, channel.numRows);
    }
}
