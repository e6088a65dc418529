package fallow.measurement;

import fallow.experiment.Progress;
import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.input.Require;
import fallow.measurement.file.Source;
import fallow.measurement.iq.Annotation;
import fallow.measurement.iq.ArrayReader;
import fallow.measurement.iq.Capture;
import fallow.measurement.iq.Datatype;
import fallow.measurement.iq.RawReader;
import fallow.measurement.iq.SampleFile;
import fallow.measurement.iq.Samples;
import fallow.measurement.iq.SigmfReader;
import fallow.measurement.iq.WavReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The samples in a SigMF, WAV, NumPy, MATLAB or raw file, with full scale at 1. They stay on disk until a range is asked for. It is
 * immutable, safe to share between threads, and holds no file open.
 */
public final class IqRecording {
    /** The most samples in one {@link #read}. */
    public static final int MAX_READ_SAMPLES = 1 << 26;

    /** The mean of |x|² over the finite samples of all channels (NaN if none is), and how many are not finite. */
    public record Power(double mean, long missing) {}

    private final Format format;
    private final Samples samples;
    private final SampleFile data;

    private IqRecording(Format format, Samples samples) {
        this.format = format;
        this.samples = samples;
        this.data = samples.data();
    }

    /** Opens either file of a SigMF pair, a SigMF archive, a WAV, .npy or .mat file, or a raw file whose name gives its datatype. */
    public static IqRecording open(Path file) {
        return open(file, Optional.empty());
    }

    /** Opens a file whose samples are cf32, cs16, cs8, cu8 or of any SigMF datatype. */
    public static IqRecording open(Path file, String datatype) {
        return open(file, Optional.of(datatype));
    }

    public static IqRecording open(Path typed, Optional<String> datatype) {
        Path file = FileAccess.expanded(typed);
        Optional<Datatype> given = datatype.map(Datatype::parse);
        Format format = Format.of(file, given.isPresent());
        Samples samples = switch (format) {
            case SIGMF -> SigmfReader.open(file, given);
            case WAV -> WavReader.open(file, given);
            case ARRAY -> ArrayReader.open(file, given);
            case RAW ->
                RawReader.open(
                        file, given.or(() -> RawReader.datatypeInName(file)).orElseThrow());
            default -> throw new BadInputException("it holds " + format.description() + ", not samples").within(file);
        };
        return new IqRecording(format, samples);
    }

    /** The file with the samples. */
    public Path file() {
        return data.path();
    }

    /** That file, and any with its metadata. */
    public List<Path> files() {
        return samples.files();
    }

    public Format format() {
        return format;
    }

    /** In SigMF's spelling, such as {@code ci16_le}. */
    public String datatype() {
        return data.datatype().toString();
    }

    /** False for real samples, such as a receiver's audio. */
    public boolean complex() {
        return data.datatype().complex();
    }

    /** The step between neighbouring values of I or Q: 1/128 for 8 bits, and 0 for floats. */
    public double quantisationStep() {
        return data.datatype().step();
    }

    /** Streams side by side, such as a dual tuner's two. */
    public int channels() {
        return data.channels();
    }

    /** Per channel. An I/Q pair is one sample. */
    public long samples() {
        return data.frames();
    }

    public OptionalDouble sampleRateHz() {
        return samples.rateHz();
    }

    /** The tuning of the first capture. */
    public OptionalDouble centreHz() {
        return samples.captures().get(0).centreHz();
    }

    /** At least one. */
    public List<Capture> captures() {
        return samples.captures();
    }

    public List<Annotation> annotations() {
        return samples.annotations();
    }

    /** How many annotations end after the last sample, as when a copy was cut short. */
    public int cutAnnotations() {
        return samples.cutAnnotations();
    }

    /** What was checked, skipped or assumed in reading. */
    public List<String> notes() {
        return samples.notes();
    }

    /** The same samples at a rate that the file does not state, or states wrongly. */
    public IqRecording sampleRateHz(double hz) {
        return new IqRecording(format, samples.atRate(hz));
    }

    /** The same samples, all taken at one tuning. */
    public IqRecording centreHz(double hz) {
        return new IqRecording(format, samples.tunedTo(hz));
    }

    /** One capture alone. Its samples and annotations are counted from its start. */
    public IqRecording capture(int index) {
        return new IqRecording(format, samples.capture(index));
    }

    /** So many samples of a channel from {@code first}, as re, im, re, im. A real sample has im = 0. */
    public float[] read(int channel, long first, int count) {
        Require.between("channel", channel, 0, channels() - 1);
        Require.between("first", (double) first, 0, (double) samples());
        Require.between("count", count, 0, (int) Math.min(MAX_READ_SAMPLES, samples() - first));
        return Source.open(file(), bytes -> data.read(bytes, channel, first, new float[2 * count]));
    }

    /** Reads the whole file. */
    public Power power() {
        int parts = complex() ? 2 : 1;
        return Source.open(file(), bytes -> {
            try (Progress progress = Source.bar("Reading", file(), bytes.size())) {
                double sum = 0;
                long missing = 0;
                for (long done = 0; done < samples(); ) {
                    float[] block = data.block(bytes, done, samples() - done);
                    for (int at = 0; at < block.length; at += parts) {
                        double re = block[at];
                        double im = parts == 2 ? block[at + 1] : 0;
                        double power = re * re + im * im;
                        if (power <= Double.MAX_VALUE) {
                            sum += power;
                        } else {
                            missing++;
                        }
                    }
                    done += block.length / (parts * channels());
                    progress.report((double) done / samples());
                }
                return new Power(sum / (samples() * channels() - missing), missing);
            }
        });
    }

    @Override
    public String toString() {
        String rate = sampleRateHz().isPresent()
                ? " at " + Require.plain(sampleRateHz().getAsDouble()) + " S/s"
                : "";
        return file().getFileName() + ": " + samples() + " samples of " + datatype() + rate;
    }

    Samples source() {
        return samples;
    }
}
