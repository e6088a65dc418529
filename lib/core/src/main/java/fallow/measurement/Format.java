package fallow.measurement;

import fallow.input.BadInputException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/** The kinds of measurement file. The content tells them apart; only bare samples, having no header, go by name. */
public enum Format {
    TRACE("an occupancy trace"),
    SWEEP_TEXT("power sweeps as text"),
    SWEEP_BINARY("power sweeps in soapy_power's binary format"),
    SIGMF("a SigMF recording"),
    WAV("a WAV recording"),
    RAW("raw samples");

    private static final int LOOK_BYTES = 1024;
    private static final Pattern WAVE = Pattern.compile("(?s)(RIFF|RF64|BW64)....WAVE");
    private static final Pattern JSON = Pattern.compile("(ï»¿)?\\s*\\{\\s*\"[\\w:]+\"");
    private static final Pattern TABLE = Pattern.compile("(?s)(?=.*\\d, ?-?\\d)(?=.*\\n)[\\t\\r\\n -~]{64,}");
    private static final Pattern CONTROL = Pattern.compile("[\\x00-\\x08\\x0e-\\x19]");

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
        if (SigmfReader.isDataWithMeta(file)
                || extension.equalsIgnoreCase(SigmfReader.META)
                || JSON.matcher(stored).lookingAt()) {
            return SIGMF;
        } else if (WAVE.matcher(stored).lookingAt()) {
            return WAV;
        } else if (stored.startsWith(SoapyHops.MAGIC)) {
            return SWEEP_BINARY;
        } else if (datatypeGiven
                || (Datatype.isName(extension) && !TABLE.matcher(stored).matches())) {
            if (stored.startsWith(Source.GZIP_MAGIC)) {
                throw new BadInputException("it is gzipped; unpack samples with gunzip first").within(file);
            }
            return RAW;
        } else if (extension.equalsIgnoreCase(SigmfReader.DATA)) {
            return SIGMF;
        }
        String start =
                Source.peek(file, bytes -> new String(bytes.readNBytes(LOOK_BYTES), StandardCharsets.ISO_8859_1));
        if (start.startsWith(SoapyHops.MAGIC)) {
            return SWEEP_BINARY;
        } else if (CONTROL.matcher(start).find()
                || start.chars().filter(c -> c > '~').count() > LOOK_BYTES / 2) {
            throw new BadInputException(whyUnreadable(start)).within(file);
        }
        return TextHops.Layout.of(Head.of(file)).isPresent() ? SWEEP_TEXT : TRACE;
    }

    private static String whyUnreadable(String start) {
        if (start.startsWith("ustar", 257)) {
            return "it is an archive; unpack it with tar -xf and name the file inside";
        } else if (start.startsWith("PK\3\4")) {
            return "it is a workbook or a zip archive; save the sheet as CSV, or unpack it";
        }
        return "it is not UTF-8 text, SigMF, WAV or soapy_power's binary format. For raw samples, name the datatype"
                + " (cf32, cs16, cs8 or cu8) with --datatype or as the file's extension";
    }
}
