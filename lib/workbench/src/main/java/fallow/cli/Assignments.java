package fallow.cli;

import fallow.input.BadInputException;
import fallow.input.Require;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The uses of an option such as {@code --set name=value}. Picocli's own maps let the last of two values win. */
final class Assignments {
    private Assignments() {}

    static Map<String, String> of(String option, List<String> texts) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String text : texts) {
            String[] pair = text.split("=", 2);
            if (pair.length < 2 || pair[0].isBlank() || pair[1].isBlank()) {
                throw Require.refusal(option, "\"" + text + "\"", "name=value");
            } else if (values.put(pair[0].strip(), pair[1]) != null) {
                throw new BadInputException(option + " " + pair[0].strip() + " is given twice; keep one");
            }
        }
        return values;
    }
}
