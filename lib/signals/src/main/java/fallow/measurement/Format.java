package fallow.measurement;

import fallow.input.BadInputException;
import fallow.input.FileSort;
import fallow.measurement.file.Source;
import fallow.measurement.iq.RawReader;
import fallow.measurement.iq.SigmfFiles;
import fallow.measurement.sweep.Sweeps;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/** The kinds of measurement file. The content tells them apart; only bare samples, having no header, go by name. */
public enum Format {
    TRACE("an occupancy trace"),
    SWEEP_TEXT("power sweeps as text"),
    SWEEP_BINARY("power sweeps in a binary format"),
    SIGMF("a SigMF recording"),
    WAV("a WAV recording"),
    ARRAY("samples from NumPy, MATLAB or HDF5"),
    RAW("raw samples");

    private static final int LOOK_BYTES = 1024;
    private static final Pattern WAVE = Pattern.compile("(?s)(RIFF|RF64|BW64)....WAVE");
    private static final Pattern JSON = Pattern.compile("(ï»¿)?\\s*\\{\\s*\"[\\w:]+\"");
    /** Lines of numbers, which may be complex. */
    private static final Pattern TEXT =
            Pattern.compile("(?s)(?=.*\\d[ij)]*[,;\\s]+[-(]*\\d)(?=.*\\n)[\\t\\r\\n -~]{64,}");

    private static final Set<String> ARRAYS = Set.of(FileSort.NPY, FileSort.NPZ, FileSort.MATLAB, FileSort.HDF5);

    private final String description;

    Format(String description) {
        this.description = description;
    }

    public static Format of(Path file) {
        return of(file, false);
    }

    public String description() {
        return description;
    }

    static Format of(Path file, boolean datatypeGiven) {
        String stored = Source.open(file, bytes -> Source.text(bytes, 0, LOOK_BYTES));
        String extension = FilenameUtils.getExtension(file.toString());
        Optional<String> header = Source.open(file, bytes -> FileSort.byHeader(file));
        boolean asRaw = datatypeGiven || RawReader.datatypeInName(file).isPresent();
        if (SigmfFiles.isDataWithMeta(file)
                || extension.equalsIgnoreCase(SigmfFiles.META)
                || SigmfFiles.isArchive(stored)
                || JSON.matcher(stored).lookingAt()) {
            return SIGMF;
        } else if (WAVE.matcher(stored).lookingAt()) {
            return WAV;
        } else if (header.filter(ARRAYS::contains).isPresent()) {
            return ARRAY;
        } else if (Sweeps.isBinary(stored)) {
            return SWEEP_BINARY;
        } else if (header.isPresent() && (asRaw || !stored.startsWith("PK"))) {
            throw new BadInputException("its header shows that it holds " + header.get()
                            + ", which is not read; unpack it, or convert it to SigMF, WAV, .npy or .mat")
                    .within(file);
        } else if (asRaw && !TEXT.matcher(stored).matches()) {
            if (stored.startsWith(Source.GZIP_MAGIC)) {
                throw new BadInputException("it is gzipped; unpack samples with gunzip first").within(file);
            }
            return RAW;
        } else if (extension.equalsIgnoreCase(SigmfFiles.DATA)) {
            return SIGMF;
        }
        String start = Source.start(file, LOOK_BYTES);
        if (Sweeps.isBinary(start)) {
            return SWEEP_BINARY;
        }
        Source.requireText(file, whyUnreadable(start));
        return Sweeps.isText(file) ? SWEEP_TEXT : TRACE;
    }

    private static String whyUnreadable(String start) {
        if (SigmfFiles.isArchive(start)) {
            return "it is a gzipped archive; unpack it with gunzip first";
        }
        return "it is not text, SigMF, WAV, .npy, .mat or binary sweeps. For raw samples, name the datatype"
                + " (cf32, cs16, cs8 or cu8) with --datatype or as the file's extension";
    }
}
