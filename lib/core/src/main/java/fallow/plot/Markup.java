package fallow.plot;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;

/** Plotly reads tags and $equations$ in every label. Users' text goes through here, and so stays text. */
final class Markup {
    /** Chinese, Japanese and Korean letters and their punctuation, each as wide as two Latin letters. */
    private static final Pattern WIDE = Pattern.compile("[\\p{IsHan}\\p{IsHangul}\\u3000-\\u30FF\\uFF01-\\uFF60]");

    /** After a space that is not beside an =, and between wide letters. */
    private static final Pattern BREAK = Pattern.compile("(?<=[^=] )(?=[^=])|(?<=" + WIDE + ")(?=\\p{L})");

    private Markup() {}

    static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("$", "&#36;")
                .replaceAll("\\R", "<br>");
    }

    /** Escaped, with line breaks, since Plotly wraps nothing. A word is broken only if it is longer than a line. */
    static String wrapped(String text, int lettersPerLine) {
        return escape(text.lines().map(line -> broken(line, lettersPerLine)).collect(Collectors.joining("\n")));
    }

    private static String broken(String line, int lettersPerLine) {
        var lines = new StringBuilder();
        int used = 0;
        for (String word : BREAK.split(line, -1)) {
            for (String piece : width(word.strip()) > lettersPerLine ? word.split("\\b{g}", -1) : new String[] {word}) {
                if (used > 0 && !piece.isBlank() && used + width(piece.stripTrailing()) > lettersPerLine) {
                    lines.append('\n');
                    used = 0;
                }
                lines.append(piece);
                used += width(piece);
            }
        }
        return lines.toString();
    }

    /** In Latin letters. */
    static int width(String text) {
        return text.codePointCount(0, text.length())
                + (int) WIDE.matcher(text).results().count();
    }

    /** The text of {@link #escape}, on one line. */
    static String unescape(String markup) {
        return StringEscapeUtils.unescapeHtml4(markup.replaceAll(" ?<br>", " ")).replaceAll("\\p{Cntrl}", " ");
    }
}
