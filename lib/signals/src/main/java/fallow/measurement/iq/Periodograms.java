package fallow.measurement.iq;

import fallow.experiment.Progress;
import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.measurement.file.Source;
import fallow.measurement.file.Words;
import fallow.measurement.occupancy.Grid;
import fallow.measurement.occupancy.Hop;
import fallow.measurement.occupancy.Levels;
import fallow.measurement.occupancy.Slots;
import fallow.radio.Decibels;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jtransforms.fft.FloatFFT_1D;

/**
 * Samples to levels by Welch's method: in each slot, the mean of |FFT(w·x)|² / (N·Σw²) over Hann frames that cover it.
 * The bins' powers add up to the slot's mean power. Real samples give the half above 0 Hz, doubled.
 *
 * <p>No slot spans a gap between captures. One missing slot stands for the gap, however long it was.
 */
public record Periodograms(Samples samples, int channel, int fftSize, long slotSamples) implements Slots {
    private static final int BLOCK_SAMPLES = 1 << 14;

    /** The samples from {@code first} up to, but without, {@code end}. */
    private record Stretch(long first, long end) {}

    public Periodograms {
        long longest = longestStretch(samples);
        Require.between("channel", channel, 0, samples.data().channels() - 1);
        if (Integer.bitCount(Require.between("fftSize", fftSize, 8, 1 << 16)) != 1) {
            throw Require.refusal("fftSize", fftSize, "a power of two");
        } else if (longest < fftSize) {
            throw new BadInputException("its " + longest + " samples in a row are fewer than one FFT, " + fftSize);
        } else if (samples.captures().stream().map(Capture::centreHz).distinct().count() > 1) {
            throw new BadInputException("its captures do not state one centre frequency; choose a capture with"
                    + " --capture N, or IqRecording.open(file).capture(n)");
        }
        Require.between("slotSamples", (double) slotSamples, fftSize, (double) longest);
    }

    /** The most samples with no gap among them. */
    public static long longestStretch(Samples samples) {
        return stretches(samples).stream()
                .mapToLong(each -> each.end() - each.first())
                .max()
                .orElseThrow();
    }

    @Override
    public List<Path> files() {
        return samples.files();
    }

    @Override
    public boolean real() {
        return !samples.data().datatype().complex();
    }

    /** The main lobe of the Hann window. */
    @Override
    public int leakBins() {
        return 2;
    }

    @Override
    public Grid grid() {
        double stepHz = samples.rateHz().orElse(1) / fftSize;
        double centreHz = samples.rateHz().isEmpty()
                ? 0
                : samples.captures().get(0).centreHz().orElse(0);
        int bins = real() ? fftSize / 2 + 1 : fftSize;
        double lowHz = centreHz - (real() ? 1 : fftSize + 1) * stepHz / 2;
        if (!(stepHz > 16 * Math.ulp(lowHz))) {
            throw new BadInputException("its sample rate is too low to tell bins apart")
                    .within(samples.data().path());
        }
        return new Grid(List.of(new Hop(lowHz, lowHz + bins * stepHz, bins, 0.5)));
    }

    @Override
    public Reading read(Consumer<float[]> slots) {
        Path file = samples.data().path();
        List<Stretch> stretches = stretches(samples);
        var gap = new float[grid().size()];
        Arrays.fill(gap, Float.NaN);
        Source.open(file, bytes -> {
            try (Progress progress = Source.bar("Reading", file, bytes.size())) {
                var welch = new Welch(bytes, progress);
                for (Stretch stretch : stretches) {
                    if (stretch.first() > 0) {
                        slots.accept(gap);
                    }
                    for (long first = stretch.first(); first + slotSamples <= stretch.end(); first += slotSamples) {
                        slots.accept(welch.levels(first));
                    }
                }
                return welch;
            }
        });
        List<String> notes = new ArrayList<>(samples.notes());
        if (samples.rateHz().isEmpty()) {
            notes.add("The sample rate is not known, so frequencies are in cycles per sample.");
        }
        if (stretches.size() > 1) {
            notes.add("Samples were lost before " + (stretches.size() - 1)
                    + " of the captures; one missing slot stands for each gap.");
        }
        return new Reading(
                grid(),
                Words.printable(samples.captures().get(0).datetime().orElse("")),
                samples.rateHz().stream().map(hz -> slotSamples / hz).findFirst(),
                notes);
    }

    private static List<Stretch> stretches(Samples samples) {
        List<Stretch> stretches = new ArrayList<>();
        long first = 0;
        for (Capture capture : samples.captures()) {
            if (capture.afterGap()) {
                stretches.add(new Stretch(first, capture.firstSample()));
                first = capture.firstSample();
            }
        }
        stretches.add(new Stretch(first, samples.data().frames()));
        return stretches;
    }

    private final class Welch {
        private final FileChannel bytes;
        private final Progress progress;
        private final FloatFFT_1D fft = new FloatFFT_1D(fftSize);
        private final float[] window = new float[2 * fftSize];
        private final float[] frame = new float[2 * fftSize];
        private final double[] squares = new double[2 * fftSize];
        private final float[] levels = new float[grid().size()];

        /** The noise of rounding in each bin, step²/12 for each of I and Q. No weaker power can be measured. */
        private final double roundingPower =
                Math.pow(samples.data().datatype().step(), 2) / (real() ? 12 : 6) / fftSize;

        private float[] block = {};
        private long blockStart;

        Welch(FileChannel bytes, Progress progress) {
            this.bytes = bytes;
            this.progress = progress;
            double scale = 1 / (fftSize * Math.sqrt(3.0 / 8));
            for (int i = 0; i < window.length; i++) {
                int sample = i / 2;
                window[i] = (float) (scale * Math.pow(Math.sin(Math.PI * sample / fftSize), 2));
            }
        }

        float[] levels(long first) throws IOException {
            long frames = (slotSamples + fftSize - 1) / fftSize;
            double spacing = (double) (slotSamples - fftSize) / Math.max(1, frames - 1);
            Arrays.fill(squares, 0);
            for (long index = 0; index < frames; index++) {
                addFrame(first + (long) (index * spacing));
            }
            // A quiet 8-bit receiver rounds its noise to zero. From any other, a slot of zeros is a dropout.
            boolean measured = samples.data().datatype().step() == 0x1p-7
                    || Arrays.stream(squares).anyMatch(square -> square > 0);
            double least = measured ? roundingPower : 0;
            for (int bin = 0; bin < levels.length; bin++) {
                int at = 2 * (real() ? bin : bin ^ (fftSize / 2));
                int sides = !real() || bin == 0 || bin == levels.length - 1 ? 1 : 2;
                double db = Decibels.fromLinear(sides * Math.max(least, (squares[at] + squares[at + 1]) / frames));
                levels[bin] = Math.abs(db) < Levels.LIMIT ? (float) db : Float.NaN;
            }
            return levels;
        }

        private void addFrame(long first) throws IOException {
            if (first < blockStart || first + fftSize > blockStart + block.length / 2) {
                int count = (int) Math.min(
                        Math.max(BLOCK_SAMPLES, fftSize), samples.data().frames() - first);
                block = block.length == 2 * count ? block : new float[2 * count];
                blockStart = first;
                samples.data().read(bytes, channel, first, block);
                progress.report((double) first / samples.data().frames());
            }
            System.arraycopy(block, (int) (2 * (first - blockStart)), frame, 0, frame.length);
            for (int i = 0; i < frame.length; i++) {
                frame[i] *= window[i];
            }
            fft.complexForward(frame);
            for (int i = 0; i < frame.length; i++) {
                squares[i] += (double) frame[i] * frame[i];
            }
        }
    }
}
