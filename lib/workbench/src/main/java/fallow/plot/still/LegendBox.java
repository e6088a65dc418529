package fallow.plot.still;

import fallow.plot.ChartModel.Form;
import fallow.plot.ChartModel.Look;
import fallow.plot.ChartModel.Marks;
import fallow.plot.ChartModel.Series;
import fallow.plot.still.Canvas.Anchor;
import java.awt.Color;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A legend's entries in a grid, row by row. */
final class LegendBox {
    private static final int MAX_ENTRIES = 60;
    private static final double GAP_EMS = 0.4;
    private static final double COLUMN_GAP_EMS = 1;
    private static final double ROW_GAP_EMS = 0.2;

    private final List<Series> entries;
    private final List<TextBlock> names = new ArrayList<>();
    private final double size;
    private final double sampleWidth;
    private int columns;

    /** One column. */
    static LegendBox tall(List<Series> listed, double size, double width) {
        return new LegendBox(listed, size, width, width, 1);
    }

    /** As many columns as fit. A few long names wrap, if that saves height. */
    static LegendBox wide(List<Series> listed, double size, double width) {
        var whole = new LegendBox(listed, size, width, width, MAX_ENTRIES);
        double half = (width - COLUMN_GAP_EMS * size) / 2;
        var halved = new LegendBox(listed, size, width, half, MAX_ENTRIES);
        boolean keepsWords = whole.entries.stream()
                .allMatch(each -> TextBlock.widestWord(each.name(), size) <= whole.nameWidth(half));
        return keepsWords && halved.height() < whole.height() ? halved : whole;
    }

    private LegendBox(List<Series> listed, double size, double width, double entryWidth, int maxColumns) {
        this.size = size;
        entries = listed.subList(0, Math.min(MAX_ENTRIES, listed.size()));
        sampleWidth = (entries.stream().anyMatch(each -> each.form().hasLine()) ? 2.8 : 1.2) * size;
        double nameWidth = nameWidth(entryWidth);
        entries.forEach(each -> names.add(TextBlock.wrapped(each.name(), size, nameWidth)));
        if (listed.size() > entries.size()) {
            names.add(TextBlock.wrapped("and " + (listed.size() - entries.size()) + " more", size, nameWidth));
        }
        columns = Math.max(1, Math.min(maxColumns, names.size()));
        while (columns > 1 && width() > width) {
            columns--;
        }
    }

    double width() {
        return left(columns) - COLUMN_GAP_EMS * size;
    }

    double height() {
        return top((names.size() + columns - 1) / columns);
    }

    void draw(Canvas canvas, double x, double y, Color ink) {
        for (int i = 0; i < names.size(); i++) {
            double left = x + left(i % columns);
            double top = y + top(i / columns) + ROW_GAP_EMS * size / 2;
            if (i < entries.size()) {
                drawSample(canvas, entries.get(i), left, top + 0.62 * size);
            }
            names.get(i).draw(canvas, left + sampleWidth + GAP_EMS * size, top, Anchor.START, ink);
        }
    }

    private void drawSample(Canvas canvas, Series series, double left, double y) {
        Look look = series.look();
        double middle = left + sampleWidth / 2;
        if (series.form().isBars() || series.form() == Form.SWATCH) {
            var swatch = new Rectangle2D.Double(middle - 0.55 * size, y - 0.45 * size, 1.1 * size, 0.9 * size);
            Ink.fill(canvas, swatch, look.color(), look.hatch());
            canvas.stroke(swatch, Ink.RULE, Ink.solid(0.5));
        }
        if (series.form().hasLine()) {
            canvas.stroke(new Line2D.Double(left, y, left + sampleWidth, y), look.color(), Ink.stroke(look));
        }
        if (look.marks() != Marks.NONE) {
            canvas.stamp(
                    Ink.marker(look, series.form().hasLine(), Math.min(0.85 * size, look.markerSize())),
                    List.of(new Point2D.Double(middle, y)));
        }
    }

    private double nameWidth(double entryWidth) {
        return entryWidth - sampleWidth - GAP_EMS * size;
    }

    private double left(int column) {
        return IntStream.range(0, column)
                .mapToDouble(earlier -> IntStream.iterate(earlier, i -> i < names.size(), i -> i + columns)
                                .mapToDouble(i -> names.get(i).width())
                                .max()
                                .orElse(0)
                        + sampleWidth
                        + (GAP_EMS + COLUMN_GAP_EMS) * size)
                .sum();
    }

    private double top(int row) {
        return IntStream.range(0, row)
                .mapToDouble(earlier -> names.stream()
                                .skip((long) earlier * columns)
                                .limit(columns)
                                .mapToDouble(TextBlock::height)
                                .max()
                                .orElse(0)
                        + ROW_GAP_EMS * size)
                .sum();
    }
}
