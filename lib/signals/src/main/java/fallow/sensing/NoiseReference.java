package fallow.sensing;

import fallow.input.Require;
import fallow.measurement.IqRecording;

/** What a {@link Scan} takes noise to be, which sets its threshold. */
public sealed interface NoiseReference {
    /**
     * Samples from {@code first} up to {@code end} that hold noise alone, in this recording or another from the same
     * receiver and gain. The false-alarm rate holds for any steady noise, also coloured or with a DC spike.
     */
    static NoiseReference stretch(IqRecording recording, long first, long end) {
        return new Stretch(recording, first, end);
    }

    /** Complex white Gaussian noise, independent across channels, of a power in dB relative to full scale. */
    static NoiseReference white(double powerDbfs) {
        return new White(powerDbfs);
    }

    record Stretch(IqRecording recording, long first, long end) implements NoiseReference {
        public Stretch {
            Require.between("the noise's first sample", (double) first, 0, recording.samples() - 1.0);
            Require.between("the noise's end", (double) end, first + 1.0, (double) recording.samples());
        }
    }

    record White(double powerDbfs) implements NoiseReference {
        public White {
            Require.between("powerDbfs", powerDbfs, -300, 300);
        }
    }
}
