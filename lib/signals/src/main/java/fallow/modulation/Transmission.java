package fallow.modulation;

import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.input.Default;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.modulation.signal.Iq;
import fallow.radio.Constellation;
import fallow.radio.Decibels;
import fallow.radio.NoiseLaw;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.ejml.data.ZMatrixRMaj;

/**
 * Blocks of {@code symbols} vectors y = H·s + u, from {@code tx} antennas to {@code rx}. H is fixed within a block,
 * and its entries and the symbols have unit mean power. The noise power on each receive antenna is tx / 10^(snrDb/10),
 * impulses included, so the SNR is the mean signal power on one receive antenna over the mean noise power there.
 *
 * @param blocks how many are scored for each seed
 */
public record Transmission(
        @Default("1") int tx,
        @Default("1") int rx,
        int symbols,
        double snrDb,
        @Default("phase") Propagation channel,
        @Default("{\"type\": \"gaussian\"}") Noise noise,
        @Default("1000") int blocks)
        implements BlockSource {
    static final int MOST_TX = 4;
    static final int LEAST_SYMBOLS = 8;
    static final int MOST_SYMBOLS = 16_384;

    /** How the entries of H are drawn. */
    public enum Propagation {
        /** Modulus 1 and a uniform phase. */
        PHASE,
        /** CN(0, 1) */
        RAYLEIGH
    }

    public Transmission {
        Require.between("tx", tx, 1, MOST_TX);
        Require.between("rx", rx, 1, 64);
        Require.between("symbols", symbols, LEAST_SYMBOLS, MOST_SYMBOLS);
        Require.between("snrDb", snrDb, -60, 80);
        Require.between("blocks", blocks, 1, 10_000_000);
    }

    /** One antenna at each end, an unknown phase, and 100 symbols at 4 dB in Gaussian noise. */
    public static Transmission singleAntenna() {
        return new Transmission(1, 1, 100, 4, Propagation.PHASE, Noise.gaussian(), 1000);
    }

    /** Rayleigh fading, and 128 symbols at 3 dB in Gaussian noise. */
    public static Transmission mimo(int tx, int rx) {
        return new Transmission(tx, rx, 128, 3, Propagation.RAYLEIGH, Noise.gaussian(), 600);
    }

    public Transmission symbols(int count) {
        return Settings.with(this, "symbols", count);
    }

    public Transmission snrDb(double db) {
        return Settings.with(this, "snrDb", db);
    }

    public Transmission channel(Propagation propagation) {
        return Settings.with(this, "channel", propagation);
    }

    public Transmission noise(Noise kind) {
        return Settings.with(this, "noise", kind);
    }

    public Transmission blocks(int count) {
        return Settings.with(this, "blocks", count);
    }

    @Override
    public List<String> classes() {
        return Modulation.ALL.stream().map(Modulation::toString).toList();
    }

    @Override
    public Optional<String> caveat(Budget budget) {
        return budget.withoutSlots("blocks, and trainingBlocks for a network");
    }

    /** The mean power of the noise on one receive antenna. */
    public double noisePower() {
        return noisePowerAt(snrDb);
    }

    private double noisePowerAt(double db) {
        return tx / Decibels.toLinear(db);
    }

    /** About how many terms one pass over the likelihoods of a run has, over single symbols or their pairs. */
    double likelihoodTerms(Budget budget, boolean pairs) {
        double vectors = Math.pow(Modulation.QAM16.constellation().size(), pairs ? 2 * tx : tx);
        return 2 * vectors * symbols * Score.blocks(this, budget);
    }

    /** One of the blocks that every method is scored on for this seed. They take the candidates in turn. */
    public Block block(long seed, int index) {
        Modulation sent = Modulation.ALL.get(Math.floorMod(index, Modulation.ALL.size()));
        return draw(sent, snrDb, RunContext.of(seed).random("test block", index));
    }

    Block draw(Modulation sent, double db, RandomGenerator random) {
        ZMatrixRMaj gains = drawChannel(random);
        NoiseLaw law = noise.law(noisePowerAt(db), random);
        double[] iq = law.draw(symbols, rx, random);
        Constellation points = sent.constellation();
        for (int symbol = 0; symbol < symbols; symbol++) {
            for (int from = 0; from < tx; from++) {
                int point = random.nextInt(points.size());
                for (int to = 0; to < rx; to++) {
                    int at = 2 * (symbol * rx + to);
                    iq[at] += gains.getReal(to, from) * points.i(point) - gains.getImag(to, from) * points.q(point);
                    iq[at + 1] += gains.getReal(to, from) * points.q(point) + gains.getImag(to, from) * points.i(point);
                }
            }
        }
        return new Block(new Samples(new Iq(iq, rx)), sent, gains, law);
    }

    private ZMatrixRMaj drawChannel(RandomGenerator random) {
        var gains = new ZMatrixRMaj(rx, tx);
        for (int at = 0; at < gains.data.length; at += 2) {
            double i = random.nextGaussian();
            double q = random.nextGaussian();
            double size = Math.sqrt(channel == Propagation.PHASE ? i * i + q * q : 2);
            gains.data[at] = i / size;
            gains.data[at + 1] = q / size;
        }
        return gains;
    }
}
