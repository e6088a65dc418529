package fallow.plot.still;

import fallow.plot.still.Canvas.Anchor;
import java.awt.Color;
import java.text.BreakIterator;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A text in lines. Its size and the width of its widest line are in pixels. */
record TextBlock(List<String> lines, double size, double width) {
    private static final double LINE_SPACING = 1.2;
    private static final double BASELINE = 0.95;
    private static final int MAX_CHARACTERS = 1000;

    /** The font lacks some superscripts, so all are drawn as small, raised letters. */
    private static final String RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";

    private static final Pattern RUN = Pattern.compile("[" + RAISED + "]+|[^" + RAISED + "]+");
    private static final double RAISED_SCALE = 0.75;
    private static final double RISE = 0.35;

    static TextBlock of(String text, double size) {
        return wrapped(text, size, Double.POSITIVE_INFINITY);
    }

    /** Lines break between words, but not round an =, and inside a word only if it is wider than the whole. */
    static TextBlock wrapped(String text, double size, double width) {
        List<String> lines = new ArrayList<>();
        Normalizer.normalize(StringUtils.abbreviate(text, MAX_CHARACTERS), Normalizer.Form.NFC)
                .lines()
                .map(line -> line.replaceAll("[\\p{Cc}\\s]+", " ").strip())
                .forEach(line -> {
                    String rest = line;
                    do {
                        int end = lineEnd(rest, size, width);
                        lines.add(rest.substring(0, end).strip());
                        rest = rest.substring(end).strip();
                    } while (!rest.isEmpty());
                });
        return new TextBlock(
                lines,
                size,
                lines.stream().mapToDouble(line -> width(line, size)).max().orElse(0));
    }

    /** The width below which a word would be broken. */
    static double widestWord(String text, double size) {
        return Pattern.compile("\\s+")
                .splitAsStream(text)
                .mapToDouble(word -> width(word, size))
                .max()
                .orElse(0);
    }

    double height() {
        return lines.size() * LINE_SPACING * size;
    }

    /** Each line's anchor is at {@code x}. */
    void draw(Canvas canvas, double x, double top, Anchor anchor, Color color) {
        draw(canvas, x, top, anchor, color, false);
    }

    /** Reading from the bottom up, with each line's anchor at {@code y}. */
    void drawUpright(Canvas canvas, double left, double y, Anchor anchor, Color color) {
        draw(canvas, y, left, anchor, color, true);
    }

    private void draw(Canvas canvas, double along, double across, Anchor anchor, Color color, boolean upright) {
        for (int i = 0; i < lines.size(); i++) {
            double baseline = across + (BASELINE + i * LINE_SPACING) * size;
            List<String> runs = runs(lines.get(i));
            boolean whole = runs.size() == 1;
            double offset = whole ? 0 : -anchor.share * width(lines.get(i), size);
            for (String run : runs) {
                boolean raised = isRaised(run);
                double level = raised ? baseline - RISE * size : baseline;
                // An SVG drops the spaces at the ends of a text.
                double start = offset + (run.startsWith(" ") ? Typeface.width(" ", size) : 0);
                canvas.text(
                        raised ? lowered(run) : run.strip(),
                        upright ? level : along + start,
                        upright ? along - start : level,
                        raised ? RAISED_SCALE * size : size,
                        color,
                        whole ? anchor : Anchor.START,
                        upright);
                offset += width(run, size);
            }
        }
    }

    private static int lineEnd(String text, double size, double width) {
        if (text.isEmpty() || width(text, size) <= width) {
            return text.length();
        }
        int end = lastFitting(BreakIterator.getLineInstance(Locale.ROOT), text, size, width);
        int space = text.indexOf(' ');
        if (end == 0 && space > 0 && width(text.substring(0, space), size) <= width) {
            return space;
        }
        end = end > 0 ? end : lastFitting(BreakIterator.getCharacterInstance(Locale.ROOT), text, size, width);
        return end > 0 ? end : text.offsetByCodePoints(0, 1);
    }

    private static int lastFitting(BreakIterator breaks, String text, double size, double width) {
        breaks.setText(text);
        int fitting = 0;
        for (int end = breaks.next();
                end != BreakIterator.DONE && width(text.substring(0, end).strip(), size) <= width;
                end = breaks.next()) {
            boolean besideEquals = text.startsWith("= ", end) || text.startsWith(" = ", end - 3);
            fitting = besideEquals ? fitting : end;
        }
        return fitting;
    }

    private static double width(String line, double size) {
        return runs(line).stream()
                .mapToDouble(run ->
                        isRaised(run) ? Typeface.width(lowered(run), RAISED_SCALE * size) : Typeface.width(run, size))
                .sum();
    }

    private static List<String> runs(String line) {
        return RUN.matcher(line)
                .results()
                .map(run -> run.group())
                .filter(run -> !run.isBlank())
                .toList();
    }

    /** A whole number as an exponent. */
    static String raised(int exponent) {
        return StringUtils.replaceChars(String.valueOf(exponent), "0123456789-", RAISED);
    }

    private static boolean isRaised(String run) {
        return RAISED.indexOf(run.charAt(0)) >= 0;
    }

    private static String lowered(String raised) {
        return Normalizer.normalize(raised, Normalizer.Form.NFKC);
    }
}
