package fallow.modulation.likelihood;

import static fallow.modulation.Insides.channel;
import static fallow.modulation.Insides.iq;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import fallow.modulation.Block;
import fallow.modulation.Classifiers;
import fallow.modulation.Fit;
import fallow.modulation.Modulation;
import fallow.modulation.Noise;
import fallow.modulation.Transmission;
import fallow.modulation.signal.Exponentials;
import fallow.modulation.signal.Iq;
import fallow.radio.NoiseLaw;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import org.ejml.data.Complex_F64;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LikelihoodTest {
    @Test
    void theTrellisEqualsTheSumOverAllSequences() {
        for (Noise noise : new Noise[] {Noise.gaussian(), Noise.mixture(), Noise.correlated()}) {
            Block block = Transmission.mimo(1, 2).symbols(8).noise(noise).block(3, Modulation.QPSK.index());
            double sum = 0;
            for (int sequence = 0; sequence < 1 << 16; sequence++) {
                sum += density(iq(block.received()), iq(block.centroids()), block.noise(), sequence) / (1 << 16);
            }
            assertThat(forward(block)).isCloseTo(Math.log(sum), within(1e-4));
        }
    }

    private static double forward(Block block) {
        return new Trellis(iq(block.received()), iq(block.centroids()), block.noise(), false)
                .forward(new double[2][iq(block.centroids()).length()]);
    }

    /** Of eight QPSK symbols, two bits each, on two antennas. */
    private static double density(Iq y, Iq centroids, NoiseLaw law, int sequence) {
        double density = 1;
        var last = new double[4];
        for (int n = 0; n < 8; n++) {
            double energy = 0;
            for (int part = 0; part < 4; part++) {
                double noise = y.iq[4 * n + part] - centroids.iq[4 * ((sequence >> (2 * n)) & 3) + part];
                energy += Math.pow(noise - law.correlation() * last[part], 2);
                last[part] = noise;
            }
            double spread = n == 0 ? 1 / (1 - law.correlation() * law.correlation()) : 1;
            density *= (1 - law.impulseShare()) * gaussian(energy, spread * law.backgroundPower())
                    + law.impulseShare() * gaussian(energy, spread * law.impulsePower());
        }
        return density;
    }

    private static double gaussian(double energy, double power) {
        return Math.exp(-energy / power) / (Math.PI * power * Math.PI * power);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
    void everyStepStartsFromTheTrellisLikelihoodAndRaisesIt(int index) {
        Block mimo = Transmission.mimo(2, 3).symbols(40).block(4, index);
        assertAscends(mimo, new ConstrainedEm(iq(mimo.received()), truth(mimo).alphabet)::step, 1e-4);
        // ECM's sums leave out the first sample, so it settles a little off the top.
        Block coloured = Transmission.mimo(1, 2).noise(Noise.correlated()).block(4, index);
        assertAscends(coloured, from -> EcmStep.take(iq(coloured.received()), from), 0.05);
    }

    private static Estimate truth(Block block) {
        return Estimate.start(
                new Alphabet(block.sent().constellation(), channel(block).numCols), channel(block), block.noise());
    }

    private static void assertAscends(Block block, UnaryOperator<Estimate> step, double slack) {
        Estimate fit = step.apply(truth(block));
        assertThat(fit.logLikelihood()).isCloseTo(forward(block), within(1e-3));
        for (int done = 0; done < 6; done++) {
            Estimate next = step.apply(fit);
            assertThat(next.logLikelihood()).isGreaterThan(fit.logLikelihood() - slack);
            fit = next;
        }
        assertThat(fit.logLikelihood()).isGreaterThan(forward(block));
    }

    @Test
    void ecmFindsTheChannelAndTheNoiseBlindly() {
        Transmission link = Transmission.mimo(2, 2).symbols(2000).snrDb(8).noise(Noise.correlated());
        Block block = link.block(1, Modulation.QPSK.index());
        Fit fit = Classifiers.ecm().fit(block.received(), 2, Modulation.QPSK);
        assertThat(fit.noise().correlation()).isCloseTo(0.7, within(0.03));
        assertThat(fit.noise().impulseShare()).isCloseTo(0.1, within(0.025));
        assertThat(fit.noise().backgroundPower()).isCloseTo(block.noise().backgroundPower(), withinPercentage(8));
        assertThat(fit.noise().impulsePower()).isCloseTo(block.noise().impulsePower(), withinPercentage(20));
        assertThat(fit.centroids().meanPower()).isCloseTo(iq(block.centroids()).meanPower(), withinPercentage(3));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void separationFindsHUpToOrderAndPhases(int index) {
        Block block = Transmission.mimo(3, 3).symbols(4000).snrDb(40).block(1, index);
        ZMatrixRMaj unmixing = new Separation(iq(block.received()), 3, OptionalDouble.of(3e-4)).mixing;
        CommonOps_ZDRM.invert(unmixing);
        ZMatrixRMaj product = Matrices.times(unmixing, channel(block));
        var entry = new Complex_F64();
        int ones = 0;
        for (int at = 0; at < 9; at++) {
            product.get(at / 3, at % 3, entry);
            ones += (int) Math.round(entry.getMagnitude());
            assertThat(entry.getMagnitude()).isCloseTo(Math.rint(entry.getMagnitude()), within(0.06));
        }
        assertThat(ones).isEqualTo(3);
    }

    @Test
    void theFastExponentialIsWithinAMillionth() {
        for (double x = 0; x < Exponentials.NEGLIGIBLE; x += 0.00137) {
            assertThat(Exponentials.decay(x) * Math.exp(x)).isBetween(1 - 1e-6, 1 + 1e-6);
        }
    }
}
