package fallow.measurement;

import fallow.experiment.Progress;
import fallow.input.BadInputException;
import fallow.input.Require;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.apache.commons.io.FilenameUtils;

/**
 * The samples in a SigMF, WAV or raw file, with full scale at 1. They stay on disk until a range is asked for. It is
 * immutable, safe to share between threads, and holds no file open.
 */
public final class IqRecording {
    /** The most samples in one {@link #read}. */
    public static final int MAX_READ_SAMPLES = 1 << 26;

    static final double MAX_HZ = 1e12;

    /** A stretch recorded at one tuning. It lasts until the next one starts. */
    public record Capture(long firstSample, OptionalDouble centreHz, Optional<String> datetime) {}

    /** A stretch that the recording's author described. The label and comment may be empty. */
    public record Annotation(
            long firstSample,
            long samples,
            OptionalDouble lowHz,
            OptionalDouble highHz,
            String label,
            String comment) {}

    /** The mean of |x|² over the finite samples of all channels (NaN if none is), and how many are not finite. */
    public record Power(double mean, long missing) {}

    private final Format format;
    private final SampleFile data;
    private final Optional<Path> metadata;
    private final OptionalDouble sampleRateHz;
    private final List<Capture> captures;
    private final List<Annotation> annotations;
    private final List<String> notes;

    IqRecording(
            Format format,
            SampleFile data,
            Optional<Path> metadata,
            OptionalDouble sampleRateHz,
            List<Capture> captures,
            List<Annotation> annotations,
            List<String> notes) {
        sampleRateHz.ifPresent(rate -> Require.positive("the sample rate", rate, MAX_HZ));
        captures.forEach(capture ->
                capture.centreHz().ifPresent(hz -> Require.between("the centre frequency", hz, -MAX_HZ, MAX_HZ)));
        this.format = format;
        this.data = data;
        this.metadata = metadata;
        this.sampleRateHz = sampleRateHz;
        this.captures = List.copyOf(captures);
        this.annotations = List.copyOf(annotations);
        this.notes = List.copyOf(notes);
    }

    /** Opens either file of a SigMF pair, a WAV file, or a raw file whose extension names its datatype. */
    public static IqRecording open(Path file) {
        return open(file, Optional.empty());
    }

    /** Opens a file whose samples are cf32, cs16, cs8, cu8 or of any SigMF datatype. */
    public static IqRecording open(Path file, String datatype) {
        return open(file, Optional.of(datatype));
    }

    public static IqRecording open(Path file, Optional<String> datatype) {
        Optional<Datatype> given = datatype.map(Datatype::parse);
        Format format = Format.of(file, given.isPresent());
        return switch (format) {
            case SIGMF -> SigmfReader.open(file, given);
            case WAV -> WavReader.open(file, given);
            case RAW -> raw(file, given.orElseGet(() -> Datatype.parse(FilenameUtils.getExtension(file.toString()))));
            default -> throw new BadInputException("it holds " + format.description() + ", not samples").within(file);
        };
    }

    /** The file with the samples. */
    public Path file() {
        return data.path();
    }

    /** That file, and any with its metadata. */
    public List<Path> files() {
        return metadata.map(meta -> List.of(file(), meta)).orElse(List.of(file()));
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

    public int channels() {
        return data.channels();
    }

    /** Per channel. An I/Q pair is one sample. */
    public long samples() {
        return data.frames();
    }

    public OptionalDouble sampleRateHz() {
        return sampleRateHz;
    }

    /** The tuning of the first capture. */
    public OptionalDouble centreHz() {
        return captures.get(0).centreHz();
    }

    /** At least one. */
    public List<Capture> captures() {
        return captures;
    }

    public List<Annotation> annotations() {
        return annotations;
    }

    /** What was checked, skipped or assumed in reading. */
    public List<String> notes() {
        return notes;
    }

    /** The same samples at a rate that the file does not state, or states wrongly. */
    public IqRecording sampleRateHz(double hz) {
        return new IqRecording(format, data, metadata, OptionalDouble.of(hz), captures, annotations, notes);
    }

    /** The same samples, all taken at one tuning. */
    public IqRecording centreHz(double hz) {
        List<Capture> tuned = captures.stream()
                .map(capture -> new Capture(capture.firstSample(), OptionalDouble.of(hz), capture.datetime()))
                .toList();
        return new IqRecording(format, data, metadata, sampleRateHz, tuned, annotations, notes);
    }

    /** The samples of one capture alone, without annotations. */
    public IqRecording capture(int index) {
        Capture capture = captures.get(Require.between("capture", index, 0, captures.size() - 1));
        long first = capture.firstSample();
        long end = index + 1 < captures.size() ? captures.get(index + 1).firstSample() : samples();
        if (first == end) {
            throw new BadInputException("capture " + index + " has no samples").within(file());
        }
        var runs = new TreeMap<>(Map.of(0L, data.position(first)));
        var part = new SampleFile(file(), data.datatype(), channels(), end - first, runs);
        var only = new Capture(0, capture.centreHz(), capture.datetime());
        return new IqRecording(format, part, metadata, sampleRateHz, List.of(only), List.of(), notes);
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
        String rate = sampleRateHz.isPresent() ? " at " + Require.plain(sampleRateHz.getAsDouble()) + " S/s" : "";
        return file().getFileName() + ": " + samples() + " samples of " + datatype() + rate;
    }

    SampleFile data() {
        return data;
    }

    private static IqRecording raw(Path file, Datatype datatype) {
        return Source.open(file, bytes -> {
            List<String> notes = new ArrayList<>();
            long frames = SampleFile.framesIn(bytes.size(), datatype, 1, notes::add);
            var data = new SampleFile(file, datatype, 1, frames, new TreeMap<>(Map.of(0L, 0L)));
            var capture = new Capture(0, OptionalDouble.empty(), Optional.empty());
            return new IqRecording(
                    Format.RAW, data, Optional.empty(), OptionalDouble.empty(), List.of(capture), List.of(), notes);
        });
    }
}
