package fallow.plot;

import org.apache.commons.text.StringEscapeUtils;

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

    /** The text of {@link #escape}, on one line. */
    static String unescape(String markup) {
        return StringEscapeUtils.unescapeHtml4(markup.replace("<br>", " ")).replaceAll("\\p{Cntrl}", " ");
    }
}
