package fallow.measurement.file;

import fallow.input.Require;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** What a file holds, made fit for a message. */
public final class Words {
    private Words() {}

    /** Short, and with nothing that a terminal would act on. */
    public static String quote(String text) {
        return '"' + printable(StringUtils.abbreviate(text, 40)) + '"';
    }

    public static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cf}]", " ");
    }

    public static String frequency(double hz) {
        int thousands = Math.abs(hz) >= 1e6 ? 2 : Math.abs(hz) >= 1e3 ? 1 : 0;
        BigDecimal value = BigDecimal.valueOf(hz).round(new MathContext(8)).movePointLeft(3 * thousands);
        return Require.plain(value.doubleValue())
                + List.of(" Hz", " kHz", " MHz").get(thousands);
    }
}
