package fallow.modulation.signal;

import fallow.radio.Constellation;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.ErfDifference;

/** Noiseless baseband signals of random data, at any number of samples a symbol. */
public final class Waveforms {
    private static final int PULSE_REACH_SYMBOLS = 6;

    private Waveforms() {}

    /** A pulse over time in symbols. */
    public static double square(double time) {
        return time >= -0.5 && time < 0.5 ? 1 : 0;
    }

    public static DoubleUnaryOperator rootRaisedCosine(double rollOff) {
        // The shift keeps clear of the formula's two 0/0.
        return time -> MatchedFilter.rootRaisedCosine(time + 1e-7, rollOff);
    }

    /** A square pulse through a Gaussian filter of this bandwidth, in symbol rates. */
    public static DoubleUnaryOperator gaussian(double bandwidth) {
        double steepness = Math.PI * bandwidth * Math.sqrt(2 / Math.log(2));
        return time -> ErfDifference.value(steepness * (time - 0.5), steepness * (time + 0.5)) / 2;
    }

    /** Σ s(n)·pulse(t − n − ½) over the symbols s. */
    public static Iq shaped(Iq symbols, DoubleUnaryOperator pulse, double samplesPerSymbol) {
        int samples = (int) (symbols.length() * samplesPerSymbol);
        var iq = new double[2 * samples];
        for (int symbol = 0; symbol < symbols.length(); symbol++) {
            int first = (int) Math.max(0, (symbol - PULSE_REACH_SYMBOLS) * samplesPerSymbol);
            for (int n = first; n < Math.min(samples, (symbol + PULSE_REACH_SYMBOLS) * samplesPerSymbol); n++) {
                double height = pulse.applyAsDouble(n / samplesPerSymbol - symbol - 0.5);
                iq[2 * n] += height * symbols.iq[2 * symbol];
                iq[2 * n + 1] += height * symbols.iq[2 * symbol + 1];
            }
        }
        return new Iq(iq);
    }

    public static Iq symbols(Constellation points, int count, RandomGenerator random) {
        var iq = new double[2 * count];
        for (int at = 0; at < iq.length; at += 2) {
            int point = random.nextInt(points.size());
            iq[at] = points.i(point);
            iq[at + 1] = points.q(point);
        }
        return new Iq(iq);
    }

    /** So many samples from the midst of a stream of random symbols. */
    public static Iq linear(
            Constellation points,
            DoubleUnaryOperator pulse,
            double samplesPerSymbol,
            int samples,
            RandomGenerator random) {
        int first = (int) ((PULSE_REACH_SYMBOLS + random.nextDouble()) * samplesPerSymbol);
        int count = (int) ((first + samples) / samplesPerSymbol) + PULSE_REACH_SYMBOLS;
        return shaped(symbols(points, count, random), pulse, samplesPerSymbol).slice(first, first + samples);
    }

    /** A message of random bits, at ±1. */
    public static double[] bits(
            DoubleUnaryOperator pulse, double samplesPerSymbol, int samples, RandomGenerator random) {
        return inPhase(linear(Constellation.grid(2, 1), pulse, samplesPerSymbol, samples, random));
    }

    /** An analogue message of unit power: a few tones below a frequency in cycles per sample. */
    public static double[] tones(int count, double highestCycles, int samples, RandomGenerator random) {
        var message = new double[samples];
        for (int tone = 0; tone < count; tone++) {
            double step = 2 * Math.PI * highestCycles * random.nextDouble(0.1, 1);
            double phase = random.nextDouble(2 * Math.PI);
            for (int n = 0; n < samples; n++) {
                message[n] += Math.sqrt(2.0 / count) * StrictMath.cos(phase + step * n);
            }
        }
        return message;
    }

    /** (1 + depth·message) / 2 */
    public static Iq amplitudeModulated(double[] message, double depth) {
        var iq = new double[2 * message.length];
        Arrays.setAll(iq, at -> at % 2 == 0 ? (1 + depth * message[at / 2]) / 2 : 0);
        return new Iq(iq);
    }

    /** With a continuous phase, and the frequency deviationCycles·message. */
    public static Iq frequencyModulated(double[] message, double deviationCycles) {
        var iq = new double[2 * message.length];
        double phase = 0;
        for (int n = 0; n < message.length; n++) {
            phase += 2 * Math.PI * deviationCycles * message[n];
            iq[2 * n] = StrictMath.cos(phase);
            iq[2 * n + 1] = StrictMath.sin(phase);
        }
        return new Iq(iq);
    }

    public static double[] inPhase(Iq samples) {
        return IntStream.range(0, samples.length())
                .mapToDouble(n -> samples.iq[2 * n])
                .toArray();
    }
}
