package fallow.plot.still;

import fallow.input.BadInputException;
import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.Shape;
import java.awt.font.FontRenderContext;
import java.awt.font.TextAttribute;
import java.awt.font.TextLayout;
import java.io.IOException;
import java.io.InputStream;
import java.text.AttributedString;
import org.apache.pdfbox.pdmodel.PDDocument;

/**
 * The one font of stills: Liberation Sans, which comes with PDFBox. So a figure is laid out alike on every machine. Its
 * letters are as wide as Arial's and Helvetica's, so an SVG fits in whichever of them a browser has.
 */
final class Typeface {
    static final String CSS_FAMILIES = "Liberation Sans,Arial,Helvetica,sans-serif";

    private static final float MEASURED_SIZE = 100;
    private static final FontRenderContext EXACT = new FontRenderContext(null, true, true);
    private static final Font OWN = load();
    private static final Font MACHINES = new Font(Font.SANS_SERIF, Font.PLAIN, 1);

    private Typeface() {}

    static InputStream file() {
        return PDDocument.class.getResourceAsStream("/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf");
    }

    static Font font(double size) {
        return OWN.deriveFont((float) size);
    }

    /** Whether the font has each letter, and they simply follow each other from left to right. */
    static boolean has(String text) {
        return OWN.canDisplayUpTo(text) < 0 && !Font.textRequiresLayout(text.toCharArray(), 0, text.length());
    }

    static double width(String text, double size) {
        if (has(text)) {
            return OWN.getStringBounds(text, EXACT).getWidth() * size / MEASURED_SIZE;
        }
        // A browser may have the letters that this machine lacks, and most of those are square.
        long lacking = text.codePoints().filter(letter -> !canShow(letter)).count();
        return layout(text, size).getAdvance() + 0.5 * size * (double) lacking;
    }

    /** For text that the font lacks: its shapes, with the missing letters from this machine's fonts. */
    static Shape outline(String text, double size) {
        return layout(text, size).getOutline(null);
    }

    /** A letter that no font has would be drawn as an empty box. */
    static void requireLetters(String text) {
        text.codePoints().filter(letter -> !canShow(letter)).findFirst().ifPresent(letter -> {
            throw new BadInputException("Java finds no font on this machine with the letter \""
                    + Character.toString(letter) + "\" of \"" + text + "\"; install one, or save the figure as SVG");
        });
    }

    private static boolean canShow(int letter) {
        return OWN.canDisplay(letter) || MACHINES.canDisplay(letter);
    }

    private static TextLayout layout(String text, double size) {
        var styled = new AttributedString(text);
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            Font font = OWN.canDisplay(text.codePointAt(at)) ? OWN : MACHINES;
            styled.addAttribute(TextAttribute.FONT, font.deriveFont((float) size), at, text.offsetByCodePoints(at, 1));
        }
        return new TextLayout(styled.getIterator(), EXACT);
    }

    private static Font load() {
        try (InputStream file = file()) {
            return Font.createFont(Font.TRUETYPE_FONT, file).deriveFont(MEASURED_SIZE);
        } catch (IOException | FontFormatException fault) {
            throw new IllegalStateException("the font of still images cannot be read", fault);
        }
    }
}
