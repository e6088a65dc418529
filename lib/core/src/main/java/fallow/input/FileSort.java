package fallow.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What sort of thing a file holds, told from its first bytes and given in words that fit "it holds …". */
public final class FileSort {
    public static final String NPY = "a NumPy array";
    public static final String NPZ = "NumPy arrays";
    public static final String MATLAB = "MATLAB variables";
    /** MATLAB's version 7.3 is HDF5 too. */
    public static final String HDF5 = "HDF5 arrays";

    public static final String PICKLE = "a pickle";

    private static final int LOOK_BYTES = 4096;

    private record Sign(String sort, Pattern start) {
        Sign(String sort, String regex) {
            this(sort, Pattern.compile(regex, Pattern.DOTALL));
        }
    }

    /** Each fixes about four bytes or more, so that bare samples do not match one by chance. The first match holds. */
    private static final List<Sign> HEADERS = List.of(
            new Sign(NPY, "\u0093NUMPY"),
            new Sign(NPZ, "PK\3\4.{26}[ -~]*\\.npy"),
            new Sign(HDF5, "(.{512})*\u0089HDF\r\n"),
            new Sign(MATLAB, "MATLAB \\d\\.\\d MAT-file"),
            new Sign(PICKLE, "\u0080[\4\5]\u0095.{4}\0{4}|\u0080[\2\3]([}\\]]q[\0\1]|cnumpy)|\\([dl]p\\d\n|}q\1\\("),
            new Sign("a Deeplearning4j network", "PK\3\4.{26}configuration\\.json"),
            new Sign("a workbook or a zip archive", "PK\3\4"),
            new Sign("a packed file", "\\(\u00b5/\u00fd|\u00fd7zXZ|BZh\\d1AY|7z\u00bc\u00af|\4\"M\030|Rar!"),
            new Sign("audio that is not WAV", "fLaC|OggS|ID3[\2-\4]\0|FORM....AIF|\\.snd|....ftyp"),
            new Sign("a WAV recording", "(RIFF|RIFX|RF64|BW64)....WAVE"),
            new Sign("an instrument's own format", "BLUE[EI]E|TDS[mh]|ZIQ_|\\{TYPE:"),
            new Sign("a picture", "\u0089PNG|\u00ff\u00d8\u00ff.{3}(JFIF|Exif)|GIF8"),
            new Sign("a PDF document", "%PDF-"));

    private static final List<Sign> CONTENTS = List.of(
            new Sign("binary data, such as samples", ".*[\\x00-\\x08\\x0e-\\x19]|[^\u0080-\u00ff]*[\u0080-\u00bf]"),
            new Sign("trained agents", "\\s*\\{\\s*\"format\"\\s*:\\s*\"fallow-"),
            new Sign("a classifier's weights", "\\s*\\{.{0,40}\"network\".{0,40}\"training\""),
            new Sign("a notebook", "\\s*\\{\\s*\"cells\""),
            new Sign("SigMF metadata", "\\s*\\{.*\"core:"),
            new Sign("a scenario or other JSON", "(ï»¿)?\\s*(\\{|//|/\\*)"),
            new Sign("a page or a drawing", "\\s*<"),
            new Sign("power sweeps", "(#[^\n]*\n)*[\\d/.-]{8,10}, *\\d\\d?:\\d\\d"));

    private FileSort() {}

    /** Empty for text, and for binary data with no header that is known here. */
    public static Optional<String> byHeader(Path file) throws IOException {
        return first(HEADERS, start(file));
    }

    static String of(Path file) throws IOException {
        String start = start(file);
        return first(HEADERS, start).or(() -> first(CONTENTS, start)).orElse("a table or other text");
    }

    private static Optional<String> first(List<Sign> signs, String start) {
        return signs.stream()
                .filter(sign -> sign.start.matcher(start).lookingAt())
                .map(Sign::sort)
                .findFirst();
    }

    private static String start(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(LOOK_BYTES), StandardCharsets.ISO_8859_1);
        }
    }
}
