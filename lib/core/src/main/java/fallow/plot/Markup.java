package fallow.plot;

import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.WordUtils;

/** Plotly reads tags and $equations$ in every label. Users' text goes through here, and so stays text. */
final class Markup {
    private Markup() {}

    static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("$", "&#36;")
                .replaceAll("\\R", "<br>");
    }

    /** Escaped, with line breaks after spaces that are not round an =, since Plotly wraps nothing. */
    static String wrapped(String text, int charactersPerLine) {
        return escape(text.lines()
                .map(line -> line.length() <= charactersPerLine
                        ? line
                        : WordUtils.wrap(line, charactersPerLine, " \n", false, "(?<!=) (?=[^=])"))
                .collect(Collectors.joining("\n")));
    }

    /** The text of {@link #escape}, on one line. */
    static String unescape(String markup) {
        return StringEscapeUtils.unescapeHtml4(markup.replaceAll(" ?<br>", " ")).replaceAll("\\p{Cntrl}", " ");
    }
}
