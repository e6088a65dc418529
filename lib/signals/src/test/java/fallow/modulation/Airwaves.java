package fallow.modulation;

import static fallow.modulation.signal.Waveforms.amplitudeModulated;
import static fallow.modulation.signal.Waveforms.frequencyModulated;
import static fallow.modulation.signal.Waveforms.linear;
import static fallow.modulation.signal.Waveforms.tones;

import fallow.modulation.signal.Iq;
import fallow.modulation.signal.Waveforms;
import fallow.radio.Constellation;
import fallow.radio.NoiseLaw;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A seeded mix of what a receiver records: signals with and without a name, through its impairments. Its {@code main}
 * prints the manual's table for a range of seeds.
 */
final class Airwaves {
    enum Kind {
        BPSK("BPSK"),
        QPSK("QPSK"),
        PSK8("8PSK"),
        QAM16("16QAM"),
        OOK("ASK"),
        PULSES("ASK"),
        FSK("FSK"),
        GMSK("FSK"),
        NOISE,
        TONES,
        CHIRPS,
        RADAR,
        AM,
        FM,
        OFDM,
        OQPSK,
        PSK16,
        QAM8,
        QAM64,
        APSK16,
        /** These two belong to a family with a name, and need not get it. */
        PAM4("ASK"),
        FSK4("FSK");

        final String truth;

        Kind() {
            this(Burst.UNKNOWN);
        }

        Kind(String truth) {
            this.truth = truth;
        }

        boolean known() {
            return compareTo(GMSK) <= 0;
        }
    }

    final Kind kind;
    final double snrDb;
    final int symbols;
    final List<String> notes = new ArrayList<>();
    final Samples samples;
    final boolean audio;

    private final SplittableRandom random;
    private final double rate;
    /** About the signal's width, in symbol rates. */
    private double width = 1.5;

    Airwaves(long seed) {
        random = new SplittableRandom(seed);
        kind = Kind.values()[(int) (seed % Kind.values().length)];
        snrDb = sometimes(0.1, "noiseless") ? 200 : random.nextDouble(5, 35);
        symbols = (int) logUniform(50, 1500);
        double index = kind == Kind.GMSK ? 0.5 : logUniform(0.4, kind == Kind.FSK4 ? 1.5 : 8);
        width += kind == Kind.FSK || kind == Kind.FM ? index : kind == Kind.FSK4 ? 3 * index : 0;
        audio = sometimes(0.25, "audio");
        boolean keyed = kind == Kind.OOK || kind == Kind.PULSES || kind == Kind.RADAR;
        rate = logUniform(audio ? 3.2 : keyed ? 4 : 1.7, keyed ? 60 : 20) * width;
        notes.add(String.format(Locale.ROOT, "%.1f dB, %d symbols of %.2f, index %.2f", snrDb, symbols, rate, index));
        int length = (int) (symbols * rate);
        int bursts = sometimes(0.3, "continuous") ? 0 : 1 + random.nextInt(3);
        int gap = bursts == 0 ? 0 : (int) (600 + length * random.nextDouble(0.4, 1.5));
        var iq = new double[2 * (gap + Math.max(1, bursts) * (length + gap))];
        double room = (audio ? 0.25 : 0.5) - 0.7 * width / rate;
        double carrier =
                (audio ? 0.25 : 0) + (!audio && sometimes(0.15, "tuned") ? 0 : room * random.nextDouble(-0.9, 0.9));
        for (int burst = 0; burst < Math.max(1, bursts); burst++) {
            double[] sent = impaired(waveform(length, index).atUnitPower())
                    .turned(random.nextDouble(7), 2 * Math.PI * carrier)
                    .iq;
            System.arraycopy(sent, 0, iq, 2 * (gap + burst * (length + gap)), sent.length);
        }
        samples = Samples.of(received(iq));
    }

    Verdict verdict() {
        return Recogniser.blind().classify(samples);
    }

    private double logUniform(double least, double most) {
        return least * Math.pow(most / least, random.nextDouble());
    }

    private boolean sometimes(double share, String note) {
        return random.nextDouble() < share && notes.add(note);
    }

    private DoubleUnaryOperator pulse() {
        return sometimes(0.25, "square") ? Waveforms::square : Waveforms.rootRaisedCosine(random.nextDouble(0.2, 0.7));
    }

    private DoubleUnaryOperator edge() {
        return sometimes(0.5, "square") ? Waveforms::square : Waveforms.gaussian(random.nextDouble(0.5, 1.5));
    }

    private Iq waveform(int length, double index) {
        return switch (kind) {
            case BPSK -> amplitudeModulated(packet(pulse()), 1e3);
            case QPSK, PSK8, QAM16 ->
                linear(Modulation.valueOf(kind.name()).constellation(), pulse(), rate, length, random);
            case OOK -> cheaplyKeyed(amplitudeModulated(packet(edge()), sometimes(0.3, "shallow") ? 0.5 : 1));
            case PULSES -> {
                // Each bit is in a pulse's width, or in the gap after it.
                boolean inGaps = sometimes(0.5, "in gaps");
                DoubleStream.Builder levels = DoubleStream.builder();
                for (int pulse = 0; pulse < symbols; pulse++) {
                    boolean bit = random.nextBoolean();
                    (inGaps ? bit ? "100" : "10000" : bit ? "1000" : "1110")
                            .chars()
                            .forEach(level -> levels.add(level - '0').add(0));
                }
                yield cheaplyKeyed(Waveforms.shaped(
                        new Iq(levels.build().limit(2L * symbols).toArray()), Waveforms::square, rate));
            }
            case FSK -> {
                double[] message = packet(edge());
                double twist = sometimes(0.3, "twist") ? 0.25 : 0;
                Iq even = frequencyModulated(message, index / (2 * rate));
                yield new Iq(over(2 * length, at -> even.iq[at] * (1 + twist * message[at / 2])));
            }
            case GMSK -> frequencyModulated(packet(Waveforms.gaussian(random.nextDouble(0.3, 0.7))), 0.25 / rate);
            case FSK4 ->
                frequencyModulated(
                        Waveforms.inPhase(linear(Constellation.grid(4, 1), edge(), rate, length, random)),
                        1.12 * index / rate);
            case NOISE ->
                sometimes(0.5, "none")
                        ? new Iq(new double[2 * length])
                        : linear(Constellation.grid(64, 64), Waveforms.rootRaisedCosine(0.01), rate, length, random);
            case TONES ->
                amplitudeModulated(
                        tones(1 + random.nextInt(2), 1 / rate, length, random), random.nextBoolean() ? 0 : 1e3);
            case CHIRPS -> {
                double[] shifts = random.doubles(length).toArray();
                double sweep = rate * (1 << random.nextInt(2, 7));
                double data = random.nextInt(2);
                yield frequencyModulated(
                        over(length, n -> (n / sweep + data * shifts[(int) (n / sweep)]) % 1 - 0.5), 1 / rate);
            }
            case RADAR -> {
                double period = random.nextDouble(2, 8);
                yield amplitudeModulated(over(length, n -> n / rate % period < 1 ? 1 : -1), 1);
            }
            case AM ->
                amplitudeModulated(
                        tones((int) logUniform(1, 12), 0.5 / rate, length, random),
                        sometimes(0.3, "no carrier") ? 1e3 : random.nextDouble(0.2, 0.7));
            case FM ->
                frequencyModulated(tones((int) logUniform(1, 12), 0.5 / rate, length, random), index / (3 * rate));
            case OFDM -> {
                int carriers = 1 << random.nextInt(3, 6);
                Iq sum = new Iq(new double[2 * length]);
                long timing = random.nextLong();
                for (int k = 0; k < carriers; k++) {
                    int[] points = new SplittableRandom(timing + k)
                            .ints(length, 0, 4)
                            .limit(2 + symbols / carriers)
                            .toArray();
                    for (int n = 0; n < length; n++) {
                        double cycles = (k - carriers / 2.0) * n / (rate * carriers)
                                + points[(int) (n / (1.25 * rate * carriers))] / 4.0;
                        sum.iq[2 * n] += Math.cos(2 * Math.PI * cycles);
                        sum.iq[2 * n + 1] += Math.sin(2 * Math.PI * cycles);
                    }
                }
                yield sum;
            }
            case OQPSK -> {
                DoubleUnaryOperator pulse = pulse();
                long data = random.nextLong();
                Iq early = linear(Constellation.grid(2, 2), pulse, rate, length, new SplittableRandom(data));
                Iq late = linear(
                        Constellation.grid(2, 2),
                        time -> pulse.applyAsDouble(time - 0.5),
                        rate,
                        length,
                        new SplittableRandom(data));
                yield new Iq(over(2 * length, at -> (at % 2 == 0 ? early : late).iq[at]));
            }
            case PSK16 -> linear(Constellation.psk(16), pulse(), rate, length, random);
            case QAM8 -> linear(Constellation.grid(4, 2), pulse(), rate, length, random);
            case QAM64 -> linear(Constellation.grid(8, 8), pulse(), rate, length, random);
            case PAM4 -> linear(Constellation.grid(4, 1), pulse(), rate, length, random);
            case APSK16 -> {
                int[] points = random.ints(symbols, 0, 16).toArray();
                yield Waveforms.shaped(
                        new Iq(over(2 * symbols, at -> {
                            int point = points[at / 2];
                            return (point < 4 ? 1 : 2.85)
                                    * Math.cos(Math.PI * ((point + 0.5) / (point < 4 ? 2 : 6) - at % 2 / 2.0));
                        })),
                        pulse(),
                        rate);
            }
        };
    }

    /** Bits at ±1, which may start with a preamble and be Manchester-coded. */
    private double[] packet(DoubleUnaryOperator pulse) {
        int preamble = sometimes(0.4, "preamble") ? (int) (symbols * random.nextDouble(0.5)) : 0;
        boolean manchester = sometimes(0.2, "Manchester");
        int[] bits = random.ints(symbols, 0, 2).toArray();
        IntToDoubleFunction bit = n -> n < preamble ? n % 2 : manchester ? bits[n / 2] ^ n % 2 : bits[n];
        return Waveforms.inPhase(Waveforms.shaped(
                new Iq(over(2 * symbols, at -> at % 2 == 1 ? 0 : 2 * bit.applyAsDouble(at / 2) - 1)), pulse, rate));
    }

    /** An oscillator that is itself switched starts each pulse at any phase, and off its frequency. */
    private Iq cheaplyKeyed(Iq envelope) {
        if (!sometimes(0.4, "switched oscillator")) {
            return envelope;
        }
        double pull = random.nextDouble(4) / rate;
        var iq = new double[envelope.iq.length];
        double phase = 0;
        for (int at = 0, since = 0; at < iq.length; at += 2) {
            since = envelope.iq[at] < 0.1 ? 0 : since + 1;
            phase = since == 1 ? random.nextDouble(7) : phase + pull * Math.exp(-since / rate);
            iq[at] = envelope.iq[at] * Math.cos(phase);
            iq[at + 1] = envelope.iq[at] * Math.sin(phase);
        }
        return new Iq(iq);
    }

    private static double[] over(int length, IntToDoubleFunction value) {
        return IntStream.range(0, length).mapToDouble(value).toArray();
    }

    /** Drift, phase noise, slow fading and an echo. */
    private Iq impaired(Iq sent) {
        double drift = sometimes(0.3, "drift") ? random.nextDouble(-4e-5, 4e-5) / (rate * rate) : 0;
        double wander = sometimes(0.3, "phase noise") ? random.nextDouble(0.03) / Math.sqrt(rate) : 0;
        double fading = sometimes(0.2, "fading") ? 0.25 : 0;
        double echo = sometimes(0.2, "echo") ? random.nextDouble(-0.3, 0.3) : 0;
        int delay = 2 * (int) (rate * random.nextDouble(0.3, 1.5));
        var iq = new double[sent.iq.length];
        double phase = 0;
        for (int at = 0; at < iq.length; at += 2) {
            phase += Math.PI * drift * (at - iq.length / 2.0) + wander * random.nextGaussian();
            double gain = 1 + fading * Math.sin(at / rate / 400);
            double i = sent.iq[at] + (at < delay ? 0 : echo * sent.iq[at - delay]);
            double q = sent.iq[at + 1] + (at < delay ? 0 : echo * sent.iq[at + 1 - delay]);
            iq[at] = gain * (i * Math.cos(phase) - q * Math.sin(phase));
            iq[at + 1] = gain * (i * Math.sin(phase) + q * Math.cos(phase));
        }
        return new Iq(iq);
    }

    /** Noise, a DC offset and an 8-bit converter. The SNR is in a band as wide as the signal. */
    private double[] received(double[] iq) {
        double power = rate * 1.5 / width / Math.pow(10, snrDb / 10);
        double[] noise = NoiseLaw.withPower(
                        power, sometimes(0.15, "impulses") ? 0.02 : 0, 30, sometimes(0.2, "coloured") ? 0.5 : 0)
                .draw(iq.length / 2, 1, random);
        double offset = sometimes(0.4, "DC") ? random.nextDouble(0.7) : 0;
        double steps = sometimes(0.3, "8 bits") ? logUniform(1.5, 40) / Math.sqrt(1 + power) : 0;
        double zero = 0.5 * random.nextInt(2);
        return over(iq.length, at -> {
            double value = iq[at] + noise[at] + offset * (at % 2 == 0 ? 0.8 : -0.6);
            return audio && at % 2 == 1 ? 0 : steps == 0 ? value : (Math.rint(steps * value - zero) + zero) / 128;
        });
    }

    @Override
    public String toString() {
        return kind + " " + notes.stream().distinct().toList();
    }

    /** Takes the first seed and how many. */
    public static void main(String[] arguments) {
        Map<String, int[]> rows = new TreeMap<>();
        long first = Long.parseLong(arguments[0]);
        for (long seed = first; seed < first + Long.parseLong(arguments[1]); seed++) {
            var air = new Airwaves(seed);
            Verdict verdict = air.verdict();
            String group = air.kind.known()
                    ? "known, from " + (air.snrDb < 10 ? "05" : air.snrDb < 15 ? "10" : air.snrDb < 20 ? "15" : "20")
                            + " dB"
                    : "others";
            for (String row : List.of(air.kind.name(), group, "total")) {
                int[] counts = rows.computeIfAbsent(row, name -> new int[5]);
                counts[0]++;
                counts[1] += verdict.typical().named() && verdict.answer().equals(air.kind.truth) ? 1 : 0;
                counts[2] += verdict.typical().named() && !verdict.answer().equals(air.kind.truth) ? 1 : 0;
                for (Burst burst :
                        verdict.bursts().stream().filter(Burst::named).toList()) {
                    counts[3]++;
                    counts[4] += burst.modulation().equals(air.kind.truth) ? 0 : 1;
                }
            }
        }
        System.out.println("recordings, named rightly, named wrongly, named bursts, wrong ones");
        rows.forEach((row, counts) -> System.out.println(row + " " + Arrays.toString(counts)));
    }
}
