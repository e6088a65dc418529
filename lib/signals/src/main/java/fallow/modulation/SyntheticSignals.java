package fallow.modulation;

import fallow.experiment.RunContext;
import fallow.input.FileAccess;
import fallow.input.Require;
import fallow.modulation.dataset.Npz;
import fallow.modulation.signal.Iq;
import fallow.modulation.signal.Waveforms;
import fallow.radio.Constellation;
import fallow.radio.Decibels;
import fallow.radio.NoiseLaw;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Writes files of made-up signals, to try things on before you have your own. */
public final class SyntheticSignals {
    private static final List<String> CLASSES = List.of("AM-DSB", "BPSK", "GFSK", "PAM4", "QAM16", "QPSK", "WBFM");
    private static final List<Integer> SNRS_DB = List.of(-10, -6, -2, 2, 6, 10, 14, 18);
    private static final int BLOCK_SAMPLES = 128;
    private static final int SAMPLES_PER_SYMBOL = 8;

    private SyntheticSignals() {}

    /**
     * An .npz in the shape of RadioML 2016: 2 × 128 samples a block at 8 a symbol, and so many blocks of each of seven
     * classes at each of eight SNRs. Each has a random phase and timing, and a small carrier offset. It is not RadioML.
     */
    public static Path labelledSet(Path typed, int blocksEach, long seed) {
        Path file = FileAccess.expanded(typed);
        Require.between("blocksEach", blocksEach, 1, 100_000);
        int count = blocksEach * CLASSES.size() * SNRS_DB.size();
        List<String> labels = IntStream.range(0, count)
                .mapToObj(block -> CLASSES.get(block % CLASSES.size()))
                .toList();
        List<Integer> snrsDb = IntStream.range(0, count)
                .mapToObj(block -> SNRS_DB.get(block / CLASSES.size() % SNRS_DB.size()))
                .toList();
        RandomGenerator random = RunContext.of(seed).random("labelled set");
        IntFunction<Iq> blocks = block -> {
            double[] iq =
                    NoiseLaw.gaussian(1 / Decibels.toLinear(snrsDb.get(block))).draw(BLOCK_SAMPLES, 1, random);
            add(
                    iq,
                    0,
                    waveform(labels.get(block), SAMPLES_PER_SYMBOL, BLOCK_SAMPLES, random),
                    random.nextDouble(-2e-4, 2e-4),
                    random);
            return new Iq(iq);
        };
        Npz.write(file, BLOCK_SAMPLES, blocks, labels, snrsDb);
        return file;
    }

    /**
     * A capture as rtl_sdr writes it (name it .cu8), with a DC offset and five bursts on different carriers: QPSK,
     * on-off keying, GFSK, analogue FM and 16QAM.
     */
    public static Path capture(Path typed, long seed) {
        Path file = FileAccess.expanded(typed);
        RandomGenerator random = RunContext.of(seed).random("capture");
        List<String> sent = List.of("QPSK", "OOK", "GFSK", "WBFM", "QAM16");
        int slot = 12_000;
        double[] iq = NoiseLaw.gaussian(0.06).draw(slot * sent.size() + slot / 4, 1, random);
        for (int burst = 0; burst < sent.size(); burst++) {
            double samplesPerSymbol = sent.get(burst).equals("OOK") ? 60 : random.nextDouble(10, 24);
            Iq signal = waveform(sent.get(burst), samplesPerSymbol, random.nextInt(slot / 2, 2 * slot / 3), random);
            add(iq, burst * slot + slot / 4, signal, random.nextDouble(-0.35, 0.35), random);
        }
        var bytes = new byte[iq.length];
        for (int at = 0; at < iq.length; at++) {
            bytes[at] = (byte) Math.round(127.5 + 12 * (iq[at] + 0.2));
        }
        FileAccess.writeAtomically(file, bytes);
        return file;
    }

    private static void add(double[] iq, int first, Iq signal, double carrierCycles, RandomGenerator random) {
        double[] turned = signal.atUnitPower().turned(random.nextDouble(2 * Math.PI), 2 * Math.PI * carrierCycles).iq;
        for (int at = 0; at < turned.length; at++) {
            iq[2 * first + at] += turned[at];
        }
    }

    private static Iq waveform(String name, double rate, int samples, RandomGenerator random) {
        Function<Constellation, Iq> linear =
                points -> Waveforms.linear(points, Waveforms.rootRaisedCosine(0.35), rate, samples, random);
        return switch (name) {
            case "BPSK" -> linear.apply(Constellation.grid(2, 1));
            case "PAM4" -> linear.apply(Constellation.grid(4, 1));
            case "QPSK" -> linear.apply(Constellation.grid(2, 2));
            case "QAM16" -> linear.apply(Constellation.grid(4, 4));
            case "OOK" ->
                Waveforms.amplitudeModulated(Waveforms.bits(Waveforms.gaussian(1.5), rate, samples, random), 1);
            case "GFSK" ->
                Waveforms.frequencyModulated(
                        Waveforms.bits(Waveforms.gaussian(0.5), rate, samples, random), 0.5 / rate);
            case "AM-DSB" -> Waveforms.amplitudeModulated(Waveforms.tones(8, 0.3 / rate, samples, random), 0.4);
            default -> Waveforms.frequencyModulated(Waveforms.tones(8, 0.1 / rate, samples, random), 0.25 / rate);
        };
    }
}
