package fallow.plot;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** The name of a setting or a metric as words for an axis: {@code snrDb} is "SNR (dB)". */
final class Labels {
    private static final Map<String, String> ACRONYMS =
            Map.of("auc", "AUC", "pu", "PU", "su", "SU", "snr", "SNR", "sinr", "SINR", "qos", "QoS");

    private static final Map<String, String> UNITS = Map.of(
            "db", "dB", "dbm", "dBm", "mw", "mW", "khz", "kHz", "mhz", "MHz", "ghz", "GHz", "mbps", "Mbit/s", "metres",
            "m", "ms", "ms", "ns", "ns");

    private Labels() {}

    static String of(String name) {
        String words = inSentence(name);
        // A capital would change the meaning of a symbol such as σ.
        return words.matches("(?s)[a-z].*") ? StringUtils.capitalize(words) : words;
    }

    static String inSentence(String name) {
        if (!name.matches("[A-Za-z]\\w*(\\.[A-Za-z]\\w*)*")) {
            // It is already in its author's words.
            return name;
        }
        List<String> words = new ArrayList<>(List.of(name.split("[_.]|(?<=\\p{Ll})(?=\\p{Lu})", -1)));
        words.replaceAll(word ->
                word.length() > 1 && word.equals(word.toUpperCase(Locale.ROOT)) ? word : word.toLowerCase(Locale.ROOT));
        int last = words.size() - 1;
        String unit = UNITS.get(words.get(last));
        if (last > 0 && unit != null) {
            // In profitPerMbps, the last word is not the unit of the whole.
            words.set(last, words.contains("per") ? unit : "(" + unit + ")");
        }
        words.replaceAll(word -> ACRONYMS.getOrDefault(word, word));
        return String.join(" ", words);
    }
}
