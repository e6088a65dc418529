package fallow.measurement.iq;

import fallow.input.Require;
import fallow.measurement.file.Source;
import fallow.measurement.file.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/** Samples with no header, of which only the file's name can tell more. */
public final class RawReader {
    /** gqrx_20260101_120000_868000000_2000000_fc.raw, always of cf32. */
    private static final Pattern GQRX = pattern("gqrx_\\d{8}_\\d{6}_(?<centre>\\d+)_(?<rate>\\d+)_fc\\.raw$");

    /** Only a name with both figures is believed, since "tone_100k" or "lte_20MHz" could mean anything. */
    private static final List<Pattern> NAMES = List.of(
            GQRX,
            // rtl_433: g001_433.92M_250k.cu8
            pattern("_(?<centre>\\d+(\\.\\d+)?M)_(?<rate>\\d+(\\.\\d+)?k)[._]"),
            // URH, with _ for the decimal point: RTL-SDR-20260101_120000-433_92MHz-1MSps-1MHz.complex16s
            pattern("-(?<centre>\\d+(_\\d+)?[kMG])Hz-(?<rate>\\d+(_\\d+)?[kM])Sps"),
            // Units, which rtl_433 reads too: roof_868.3MHz_2.4Msps.cs16
            pattern("(^|[_ -])(?<centre>\\d+(\\.\\d+)?[kMG]?)Hz[_ -](?<rate>\\d+(\\.\\d+)?[kM]|\\d{4,})sps"));

    private RawReader() {}

    public static Optional<Datatype> datatypeInName(Path file) {
        String extension = GQRX.matcher(file.toString()).find() ? "cf32" : FilenameUtils.getExtension(file.toString());
        return Optional.of(extension).filter(Datatype::isName).map(Datatype::parse);
    }

    public static Samples open(Path file, Datatype datatype) {
        Optional<Matcher> name = NAMES.stream()
                .map(pattern -> pattern.matcher(String.valueOf(file.getFileName())))
                .filter(Matcher::find)
                .findFirst();
        OptionalDouble rateHz =
                name.stream().mapToDouble(found -> hertz(found.group("rate"))).findFirst();
        OptionalDouble centreHz =
                name.stream().mapToDouble(found -> hertz(found.group("centre"))).findFirst();
        List<String> notes = new ArrayList<>();
        name.ifPresent(found -> notes.add("The file's name says " + Require.plain(rateHz.orElseThrow()) + " S/s at "
                + Words.frequency(centreHz.orElseThrow()) + "."));
        return Source.open(file, bytes -> {
            long frames = SampleFile.framesIn(bytes.size(), datatype, 1, notes::add);
            var data = new SampleFile(file, datatype, 1, frames, new TreeMap<>(Map.of(0L, 0L)));
            return new Samples(data, rateHz, centreHz, notes);
        });
    }

    /** A number with k, M or G after it, or nothing. */
    public static double hertz(String text) {
        String number = text.toLowerCase(Locale.ROOT).replace('_', '.');
        return Double.parseDouble(number.replace("k", "e3").replace("m", "e6").replace("g", "e9"));
    }

    static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }
}
