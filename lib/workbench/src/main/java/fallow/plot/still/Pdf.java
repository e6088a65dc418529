package fallow.plot.still;

import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2D;
import de.rototor.pdfbox.graphics2d.PdfBoxGraphics2DFontTextDrawer;
import java.awt.Font;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.pdfbox.pdfwriter.compress.CompressParameters;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDType0Font;
import org.apache.pdfbox.util.Matrix;

/** A drawing as a PDF of one page, with the letters that it uses embedded. */
final class Pdf {
    private static final float POINTS_PER_PIXEL = 72f / 96;

    private Pdf() {}

    static byte[] of(int widthPixels, int heightPixels, Consumer<Canvas> drawing) {
        try (var document = new PDDocument();
                InputStream fontFile = Typeface.file()) {
            PDFont font = PDType0Font.load(document, fontFile);
            var graphics = new PdfBoxGraphics2D(document, widthPixels, heightPixels);
            graphics.setFontTextDrawer(new PdfBoxGraphics2DFontTextDrawer() {
                @Override
                protected boolean hasDynamicFontMapping() {
                    return true;
                }

                @Override
                protected PDFont mapFont(Font unused, IFontTextDrawerEnv environment) {
                    return font;
                }
            });
            drawing.accept(new Java2dCanvas(graphics, false));
            graphics.dispose();
            var page = new PDPage(new PDRectangle(POINTS_PER_PIXEL * widthPixels, POINTS_PER_PIXEL * heightPixels));
            document.addPage(page);
            try (var content = new PDPageContentStream(document, page)) {
                content.transform(Matrix.getScaleInstance(POINTS_PER_PIXEL, POINTS_PER_PIXEL));
                content.drawForm(graphics.getXFormObject());
            }
            var bytes = new ByteArrayOutputStream();
            // Compressed objects would make it PDF 1.6, which is newer than pdflatex and publishers take.
            document.save(bytes, CompressParameters.NO_COMPRESSION);
            return bytes.toByteArray();
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }
}
