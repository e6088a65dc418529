package fallow.modulation.likelihood;

import fallow.modulation.signal.Iq;
import fallow.radio.Constellation;
import fallow.radio.NoiseLaw;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ejml.data.ZMatrixRMaj;

/** The first stage of a blind fit: guesses at H and the noise for each candidate, the most likely first. */
final class CoarseStart {
    private static final int SCATTERED_STARTS = 24;
    private static final double SCATTERED_NOISE_SHARE = 0.1;

    private CoarseStart() {}

    static Function<Alphabet, List<Estimate>> of(Iq samples, int tx) {
        if (samples.antennas() < tx) {
            return alphabet -> scattered(samples, alphabet);
        }
        var separation = new Separation(samples, tx, OptionalDouble.empty());
        return alphabet -> phased(separation, alphabet);
    }

    /** Each stream's phase comes from its harmonic. That is noisy, so the phase furthest from it is tried too. */
    private static List<Estimate> phased(Separation separation, Alphabet alphabet) {
        Constellation points = alphabet.constellation;
        int order = points.symmetry();
        double own = new Alphabet(points, 1).points().harmonicAngle(order);
        double[] phases = IntStream.range(0, alphabet.tx)
                .mapToDouble(stream -> (separation.stream(stream).harmonicAngle(order) - own) / order)
                .toArray();
        List<Estimate> starts = new ArrayList<>();
        for (int furthest = 0; furthest < 1 << alphabet.tx; furthest++) {
            var turn = new ZMatrixRMaj(alphabet.tx, alphabet.tx);
            for (int stream = 0; stream < alphabet.tx; stream++) {
                double phase = phases[stream] + ((furthest >> stream) & 1) * Math.PI / order;
                turn.set(stream, stream, StrictMath.cos(phase), StrictMath.sin(phase));
            }
            starts.add(Estimate.start(
                    alphabet, Matrices.times(separation.mixing, turn), NoiseLaw.gaussian(separation.noisePower)));
        }
        return starts;
    }

    /** With fewer antennas than streams nothing can be separated, so a fixed set of random channels is tried. */
    private static List<Estimate> scattered(Iq samples, Alphabet alphabet) {
        var random = new SplittableRandom(1);
        double power = samples.meanPower() + Estimate.leastNoise(samples);
        List<Estimate> starts = new ArrayList<>();
        while (starts.size() < SCATTERED_STARTS) {
            double[] gains = NoiseLaw.gaussian(power / alphabet.tx).draw(samples.antennas(), alphabet.tx, random);
            var channel = new ZMatrixRMaj(samples.antennas(), alphabet.tx, true, gains);
            starts.add(Estimate.start(alphabet, channel, NoiseLaw.gaussian(SCATTERED_NOISE_SHARE * power)));
        }
        return starts;
    }
}
