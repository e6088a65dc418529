package fallow.modulation.recording;

import fallow.modulation.signal.Exponentials;
import fallow.modulation.signal.Iq;
import fallow.radio.Constellation;
import java.util.Arrays;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;

/** A short filter over symbols, fitted by least squares to bring them onto the points nearest to them. */
final class Equaliser {
    static final int TAPS = 7;
    static final int LEAST_SYMBOLS = 20 * TAPS;
    private static final int ROUNDS = 3;

    private final ZMatrixRMaj taps = new ZMatrixRMaj(TAPS, 1);

    /** Of symbols at the constellation's own scale and phase. */
    Equaliser(Iq symbols, Constellation points) {
        taps.set(TAPS / 2, 0, 1, 0);
        ZMatrixRMaj neighbours = neighbours(symbols);
        var gram = new ZMatrixRMaj(TAPS, TAPS);
        CommonOps_ZDRM.multTransA(neighbours, neighbours, gram);
        for (int round = 0; round < ROUNDS; round++) {
            Iq filtered = apply(symbols);
            var decided = new ZMatrixRMaj(symbols.length(), 1);
            var nearness = new double[points.size()];
            for (int n = 0; n < symbols.length(); n++) {
                double i = filtered.i(n, 0);
                double q = filtered.q(n, 0);
                Arrays.setAll(nearness, k -> -Math.pow(i - points.i(k), 2) - Math.pow(q - points.q(k), 2));
                int nearest = Exponentials.largest(nearness);
                decided.set(n, 0, points.i(nearest), points.q(nearest));
            }
            var cross = new ZMatrixRMaj(TAPS, 1);
            CommonOps_ZDRM.multTransA(neighbours, decided, cross);
            CommonOps_ZDRM.solve(gram, cross, taps);
        }
    }

    Iq apply(Iq samples) {
        var filtered = new ZMatrixRMaj(samples.length(), 1);
        CommonOps_ZDRM.mult(neighbours(samples), taps, filtered);
        return new Iq(filtered.data);
    }

    /** A row for each sample, with those about it. */
    private static ZMatrixRMaj neighbours(Iq samples) {
        var padded = new double[samples.iq.length + 2 * (TAPS - 1)];
        System.arraycopy(samples.iq, 0, padded, TAPS - 1, samples.iq.length);
        var rows = new ZMatrixRMaj(samples.length(), TAPS);
        for (int n = 0; n < samples.length(); n++) {
            System.arraycopy(padded, 2 * n, rows.data, 2 * TAPS * n, 2 * TAPS);
        }
        return rows;
    }
}
