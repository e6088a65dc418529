package fallow.experiment;

import fallow.input.Require;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;

/** RFC 4180 text with a decimal point in every locale, in which no name turns into a spreadsheet formula. */
public final class Csv {
    private static final Pattern FORMULA_START = Pattern.compile("^(\\s*[=+@-]|[\\t\\r])");

    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][+-]?\\d+)?");

    private Csv() {}

    /** One record, with its line end. NaN is an empty cell. */
    public static String line(List<?> cells) {
        return CSVFormat.RFC4180.format(cells.stream().map(Csv::text).toArray()) + "\r\n";
    }

    static String of(Results results) {
        List<String> header =
                new ArrayList<>(results.varied().stream().map(results::columnOf).toList());
        header.addAll(List.of("method", "seed"));
        List<String> remarks = Remarks.columns(results.runs());
        header.addAll(results.metrics());
        header.addAll(remarks);
        header.add("seconds");
        var text = new StringBuilder(line(header));
        for (Run run : results.runs()) {
            List<Object> cells = new ArrayList<>(run.point());
            cells.add(run.method());
            cells.add(run.seed());
            results.metrics().forEach(metric -> cells.add(run.value(metric)));
            remarks.forEach(name -> cells.add(run.remark(name)));
            cells.add(Math.round(run.seconds() * 1e4) / 1e4);
            text.append(line(cells));
        }
        return text.toString();
    }

    static boolean isNumber(String text) {
        return NUMBER.matcher(text).matches();
    }

    private static String text(Object cell) {
        if (cell instanceof Number number && !(cell instanceof Long)) {
            return Double.isNaN(number.doubleValue()) ? "" : Require.plain(number.doubleValue());
        }
        String text = cell.toString();
        return FORMULA_START.matcher(text).find() && !isNumber(text) ? "'" + text : text;
    }
}
