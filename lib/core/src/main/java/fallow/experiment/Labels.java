package fallow.experiment;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** The name of a setting or a metric as words for an axis or a table: {@code snrDb} is "SNR (dB)". */
public final class Labels {
    private static final Map<String, String> ACRONYMS =
            Map.of("auc", "AUC", "pu", "PU", "su", "SU", "snr", "SNR", "sinr", "SINR", "qos", "QoS");

    private static final Map<String, String> UNITS = Map.of(
            "db", "dB", "dbm", "dBm", "mw", "mW", "khz", "kHz", "mhz", "MHz", "ghz", "GHz", "mbps", "Mbit/s", "metres",
            "m", "ms", "ms", "ns", "ns");

    private static final Map<String, String> HEADINGS = Map.ofEntries(
            Map.entry("pu_collision", "PU collisions (share of slots)"),
            Map.entry("su_collision", "SU collisions (share of slots)"),
            Map.entry("owner_hit", "Owner hit most (share of its slots)"),
            Map.entry("fairness", "Fairness (Jain's index)"),
            Map.entry("delay", "Delay (slots)"),
            Map.entry("age", "Age (slots)"),
            Map.entry("dropped", "Dropped (share of packets)"),
            Map.entry("satisfied", "Satisfied (share of users)"),
            Map.entry("seconds", "Time (s)"),
            Map.entry("low", "95% low"),
            Map.entry("high", "95% high"),
            Map.entry("p_value", "p-value"),
            Map.entry("p_holm", "p-value (Holm)"));

    private Labels() {}

    /** Of a table's column after {@code method}. Fallow's own get their unit, where their name does not carry it. */
    public static String heading(String column) {
        return HEADINGS.getOrDefault(column, of(column));
    }

    public static String of(String name) {
        String words = inSentence(name);
        // A capital would change the meaning of a symbol such as σ.
        return words.matches("(?s)[a-z].*") ? StringUtils.capitalize(words) : words;
    }

    public static String inSentence(String name) {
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
