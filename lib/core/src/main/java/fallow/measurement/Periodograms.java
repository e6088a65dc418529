package fallow.measurement;

import fallow.experiment.Progress;
import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.radio.Decibels;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.jtransforms.fft.FloatFFT_1D;

/**
 * Samples to levels by Welch's method: in each slot, the mean of |FFT(w·x)|² / (N·Σw²) over Hann frames that cover it.
 * The bins' powers add up to the slot's mean power. Real samples give the half above 0 Hz, doubled.
 */
record Periodograms(IqRecording recording, int channel, int fftSize, long slotSamples) implements Slots {
    private static final int BLOCK_SAMPLES = 1 << 14;

    Periodograms {
        Require.between("channel", channel, 0, recording.channels() - 1);
        if (Integer.bitCount(Require.between("fftSize", fftSize, 8, 1 << 16)) != 1) {
            throw Require.refusal("fftSize", fftSize, "a power of two");
        } else if (recording.samples() < fftSize) {
            throw new BadInputException("its " + recording.samples() + " samples are fewer than one FFT, " + fftSize);
        }
        Require.between("slotSamples", (double) slotSamples, fftSize, (double) recording.samples());
        if (recording.captures().stream()
                .anyMatch(capture ->
                        capture.centreHz().isPresent() && !capture.centreHz().equals(recording.centreHz()))) {
            throw new BadInputException(
                    "its captures have different centre frequencies; choose one with IqRecording.open(file).capture(0)");
        }
    }

    @Override
    public Path file() {
        return recording.file();
    }

    @Override
    public List<Path> files() {
        return recording.files();
    }

    @Override
    public Format format() {
        return recording.format();
    }

    @Override
    public Grid grid() {
        double stepHz = recording.sampleRateHz().orElse(1) / fftSize;
        int bins = recording.complex() ? fftSize : fftSize / 2 + 1;
        double lowHz = recording.centreHz().orElse(0) - (recording.complex() ? fftSize + 1 : 1) * stepHz / 2;
        if (!(stepHz > 16 * Math.ulp(lowHz))) {
            throw new BadInputException("its sample rate is too low to tell bins apart").within(file());
        }
        return new Grid(List.of(new Hop(lowHz, lowHz + bins * stepHz, stepHz, bins)));
    }

    @Override
    public Reading read(Consumer<float[]> slots) {
        long count = recording.samples() / slotSamples;
        Source.open(file(), bytes -> {
            try (Progress progress = Source.bar("Reading", file(), bytes.size())) {
                var welch = new Welch(bytes, progress);
                for (long slot = 0; slot < count; slot++) {
                    slots.accept(welch.levels(slot * slotSamples));
                }
            }
            return count;
        });
        List<String> notes = new ArrayList<>(recording.notes());
        OptionalDouble rate = recording.sampleRateHz();
        if (rate.isEmpty()) {
            notes.add("The sample rate is not known, so frequencies are in cycles per sample.");
        }
        return new Reading(
                grid(),
                Cells.printable(recording.captures().get(0).datetime().orElse("")),
                rate.stream().map(hz -> slotSamples / hz).findFirst(),
                notes);
    }

    private final class Welch {
        private final FileChannel bytes;
        private final Progress progress;
        private final FloatFFT_1D fft = new FloatFFT_1D(fftSize);
        private final float[] window = new float[2 * fftSize];
        private final float[] frame = new float[2 * fftSize];
        private final double[] squares = new double[2 * fftSize];
        private final float[] levels = new float[grid().size()];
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
            for (int bin = 0; bin < levels.length; bin++) {
                int at = 2 * (recording.complex() ? bin ^ (fftSize / 2) : bin);
                int sides = recording.complex() || bin == 0 || bin == levels.length - 1 ? 1 : 2;
                double db = Decibels.fromLinear(sides * (squares[at] + squares[at + 1]) / frames);
                levels[bin] = Math.abs(db) < Levels.LIMIT ? (float) db : Float.NaN;
            }
            return levels;
        }

        private void addFrame(long first) throws IOException {
            if (first < blockStart || first + fftSize > blockStart + block.length / 2) {
                int samples = (int) Math.min(Math.max(BLOCK_SAMPLES, fftSize), recording.samples() - first);
                block = block.length == 2 * samples ? block : new float[2 * samples];
                blockStart = first;
                recording.data().read(bytes, channel, first, block);
                progress.report((double) first / recording.samples());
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
