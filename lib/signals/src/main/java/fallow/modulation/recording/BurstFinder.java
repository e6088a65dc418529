package fallow.modulation.recording;

import fallow.experiment.Progress;
import fallow.modulation.signal.Fourier;
import fallow.modulation.signal.Iq;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.Complex_F64;

/**
 * Finds where a recording is louder than its own noise. The quietest frames give the noise's spectrum, so a tilted or
 * filtered floor and a steady spur do not count. Bursts are sought over the whole band, and weak ones in parts of it.
 */
final class BurstFinder {
    static final int FRAME = 64;
    private static final int[] BAND_BINS = {FRAME, 16, 4};
    /** The test is of noise against this many times its power. */
    private static final double BURST_POWER = 2.5;
    /** The evidence that it takes to start or end a burst. */
    private static final double EDGE_NATS = 9;
    /** No bin's floor is taken to be further below the highest one's, since leakage is all that it would hold. */
    private static final double LEAST_FLOOR_SHARE = 1e-3;
    /** Nor is the floor taken to be further below the loudest frame, as digital silence would be. */
    private static final double LEAST_NOISE_SHARE = 1e-6;

    private static final double LEAST_NOISE_KURTOSIS = 1.6;
    private static final int MOST_QUIET_FRAMES = 32;
    private static final double[] HANN = IntStream.range(0, FRAME)
            .mapToDouble(n -> 1 - StrictMath.cos(2 * Math.PI * (n + 0.5) / FRAME))
            .toArray();

    private final Iq samples;
    private final int frames;
    private final boolean[] quiet;
    private final Complex_F64 offset;
    private final double leastNoise;

    /** The samples were rounded to multiples of {@code step}. */
    BurstFinder(Iq samples, double step) {
        this.samples = samples;
        frames = samples.length() / FRAME;
        double[] powers = framePowers(medianOffset());
        double loudest = Arrays.stream(powers).max().orElse(0);
        leastNoise = Math.max(step * step / 4, LEAST_NOISE_SHARE * loudest) + Double.MIN_NORMAL;
        quiet = quietFrames(powers);
        offset = meanOfQuiet();
    }

    /** The receiver's DC offset: the mean of the quiet frames. */
    Complex_F64 offset() {
        return offset;
    }

    /** A first guess, from the frames' means. A carrier turns from frame to frame, and an offset does not. */
    private Complex_F64 medianOffset() {
        var means = new double[2][Math.max(1, frames)];
        for (int at = 0; at < 2 * frames * FRAME; at++) {
            means[at % 2][at / (2 * FRAME)] += samples.iq[at] / FRAME;
        }
        return new Complex_F64(RunningSums.quantile(means[0], 0.5), RunningSums.quantile(means[1], 0.5));
    }

    private double[] framePowers(Complex_F64 about) {
        var powers = new double[frames];
        for (int n = 0; n < frames * FRAME; n++) {
            powers[n / FRAME] += powerAbout(about, n) / FRAME;
        }
        return powers;
    }

    private double powerAbout(Complex_F64 centre, int sample) {
        double i = samples.iq[2 * sample] - centre.real;
        double q = samples.iq[2 * sample + 1] - centre.imaginary;
        return i * i + q * q;
    }

    /** Those in the quietest runs of frames, where a run is long enough for its power to be steady. */
    private boolean[] quietFrames(double[] powers) {
        var marked = new boolean[frames];
        int run = Math.max(1, Math.min(MOST_QUIET_FRAMES, frames / 40));
        var sums = new RunningSums(frames, frame -> powers[frame]);
        double[] levels = IntStream.rangeClosed(0, frames - run)
                .mapToDouble(first -> sums.mean(first, first + run))
                .toArray();
        double most = levels.length == 0 ? 0 : 1.25 * RunningSums.quantile(levels, 0.02) + leastNoise;
        for (int first = 0; first < levels.length; first++) {
            if (levels[first] <= most) {
                Arrays.fill(marked, first, first + run, true);
            }
        }
        return marked;
    }

    private Complex_F64 meanOfQuiet() {
        var sum = new Complex_F64();
        int count = 0;
        for (int n = 0; n < frames * FRAME; n++) {
            if (quiet[n / FRAME]) {
                sum.real += samples.iq[2 * n];
                sum.imaginary += samples.iq[2 * n + 1];
                count++;
            }
        }
        return new Complex_F64(sum.real / Math.max(1, count), sum.imaginary / Math.max(1, count));
    }

    /** The mean of the power, or of its square, in the quiet frames. */
    private double momentOfQuiet(int order) {
        return IntStream.range(0, frames * FRAME)
                .filter(n -> quiet[n / FRAME])
                .mapToDouble(n -> Math.pow(powerAbout(offset, n), order))
                .average()
                .orElse(0);
    }

    List<Stretch> bursts() {
        float[][] spectra = spectra();
        // A steady envelope is a signal, whose moves in frequency must not count as bursts.
        boolean noiseLike = momentOfQuiet(2) > LEAST_NOISE_KURTOSIS * Math.pow(momentOfQuiet(1), 2);
        whiten(spectra, noiseLike);
        var loud = new boolean[frames];
        for (int width : noiseLike ? BAND_BINS : new int[] {FRAME}) {
            boolean[] before = loud.clone();
            var levels = new double[frames];
            for (int low = 0; low < FRAME; low += width == FRAME ? FRAME : width / 2) {
                Progress.stopIfInterrupted();
                Arrays.fill(levels, 0);
                for (int bin = low; bin < low + width; bin++) {
                    float[] own = spectra[bin % FRAME];
                    for (int frame = 0; frame < frames; frame++) {
                        levels[frame] += own[frame];
                    }
                }
                mark(levels, width, before, loud);
            }
        }
        List<Stretch> found = new ArrayList<>();
        for (int frame = 0, first = 0; frame < frames; frame++) {
            first = frame > 0 && loud[frame - 1] ? first : frame;
            if (loud[frame] && (frame + 1 == frames || !loud[frame + 1])) {
                found.add(sharpened(first * FRAME, frame + 1 == frames ? samples.length() : (frame + 1) * FRAME));
            }
        }
        return found;
    }

    /** The power of each bin in each frame. */
    private float[][] spectra() {
        var spectra = new float[FRAME][frames];
        var windowed = new double[2 * FRAME];
        double loud = BURST_POWER * Math.max(leastNoise, momentOfQuiet(1));
        for (int frame = 0; frame < frames; frame++) {
            for (int n = 0; n < FRAME; n++) {
                windowed[2 * n] = HANN[n] * (samples.iq[2 * (frame * FRAME + n)] - offset.real);
                windowed[2 * n + 1] = HANN[n] * (samples.iq[2 * (frame * FRAME + n) + 1] - offset.imaginary);
            }
            double[] spectrum = Fourier.forward(windowed, FRAME);
            double scale = shareWithoutClicks(frame, loud) / FRAME / leastNoise;
            for (int bin = 0; bin < FRAME; bin++) {
                spectra[bin][frame] = (float) (scale * Fourier.power(spectrum, bin));
            }
        }
        return spectra;
    }

    /** A burst lasts. Where few of a frame's samples are loud they are clicks, and count as barely loud. */
    private double shareWithoutClicks(int frame, double loud) {
        double all = Double.MIN_NORMAL;
        double limited = 0;
        int count = 0;
        for (int n = 0; n < FRAME; n++) {
            double power = powerAbout(offset, frame * FRAME + n);
            all += HANN[n] * HANN[n] * power;
            limited += HANN[n] * HANN[n] * Math.min(loud, power);
            count += power > loud ? 1 : 0;
        }
        return count > FRAME / 3 ? 1 : limited / all;
    }

    private void whiten(float[][] spectra, boolean byBin) {
        int[] quietFrames =
                IntStream.range(0, frames).filter(frame -> quiet[frame]).toArray();
        double[] floors = Stream.of(spectra)
                .mapToDouble(bin -> IntStream.of(quietFrames)
                        .mapToDouble(frame -> bin[frame])
                        .average()
                        .orElse(0))
                .toArray();
        double least = Math.max(1, LEAST_FLOOR_SHARE * RunningSums.quantile(floors, 0.95));
        double mean = DoubleStream.of(floors).sum() / FRAME;
        // A floor from few frames may be too low by chance.
        double caution = 1 + 2 / Math.sqrt(Math.max(1, quietFrames.length));
        for (int bin = 0; bin < FRAME; bin++) {
            float scale = (float) (1 / (caution * Math.max(least, byBin ? floors[bin] : mean)));
            for (int frame = 0; frame < frames; frame++) {
                spectra[bin][frame] *= scale;
            }
        }
    }

    /** Marks the likeliest bursts in one band, by Viterbi's algorithm, among frames that no wider band has taken. */
    private void mark(double[] levels, int width, boolean[] taken, boolean[] loud) {
        // The window makes neighbouring bins alike, and a real signal has each bin twice.
        double independent = width == FRAME ? 0.25 : 0.5;
        double cost = width * StrictMath.log(BURST_POWER);
        var lead = new double[frames];
        double ahead = -EDGE_NATS / 2;
        for (int frame = 0; frame < frames; frame++) {
            double gain = independent * (levels[frame] * (1 - 1 / BURST_POWER) - cost);
            // Beside a strong burst are its ramps, which must not reach across to the next one.
            boolean beside = taken[frame] || taken[Math.max(0, frame - 1)] || taken[Math.min(frames - 1, frame + 1)];
            lead[frame] = ahead + (beside ? 0 : gain);
            ahead = Math.max(-EDGE_NATS, Math.min(EDGE_NATS, lead[frame]));
            ahead = taken[frame] ? -EDGE_NATS / 2 : ahead;
        }
        boolean on = false;
        for (int frame = frames - 1; frame >= 0; frame--) {
            boolean last = frame + 1 == frames || taken[frame + 1];
            on = !taken[frame] && lead[frame] > (last ? EDGE_NATS / 2 : on ? -EDGE_NATS : EDGE_NATS);
            loud[frame] |= on;
        }
    }

    /** Each edge at the sample, within a frame, that best parts the power inside from that outside. */
    private Stretch sharpened(int from, int to) {
        int first = Math.max(0, from - FRAME);
        int end = Math.min(samples.length(), to + FRAME);
        double inside = IntStream.range(from, to)
                .mapToDouble(n -> powerAbout(offset, n))
                .average()
                .orElseThrow();
        int middle = (from + to) / 2;
        return new Stretch(
                edge(Math.min(middle - 1, from + FRAME), first - 1, -1, inside),
                1 + edge(Math.max(middle, to - FRAME), end, 1, inside));
    }

    private int edge(int inner, int outside, int direction, double power) {
        int best = inner;
        double gained = 0;
        double most = 0;
        for (int n = inner; n != outside; n += direction) {
            gained += Math.min(power, powerAbout(offset, n)) - power / 4;
            if (gained > most) {
                most = gained;
                best = n;
            }
        }
        return best;
    }
}
