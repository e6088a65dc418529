package fallow.plot.still;

import fallow.plot.ChartModel.Axis;
import fallow.plot.ChartModel.CellMap;
import fallow.plot.ChartModel.Hatch;
import fallow.plot.still.Canvas.Anchor;
import java.awt.Color;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Draws a heat map or a category map: a small one as rectangles, and a large one as an image, which is far smaller. */
final class MapPainter {
    private static final int MAX_RECTANGLES = 600;
    /** Odd, so that the middle of the scale is one of them. */
    private static final int SHADES = 129;

    private static final int BLANK = -1;
    private static final double MIN_TEXT_SCALE = 0.7;

    private final CellMap map;
    private final List<Color> colors;

    MapPainter(CellMap map) {
        this.map = map;
        colors = map.coded()
                ? map.colors()
                : IntStream.range(0, SHADES).mapToObj(this::shade).toList();
    }

    static void measure(CellMap map, Axis xAxis, Extent x, Axis yAxis, Extent y) {
        x.reach(edges(xAxis, map.x()));
        y.reach(edges(yAxis, map.y()));
    }

    void draw(Canvas canvas, Ruler x, Ruler y, Rectangle2D area, double textSize) {
        double[] xs = Arrays.stream(edges(x.axis(), map.x())).map(x::pixel).toArray();
        double[] ys = Arrays.stream(edges(y.axis(), map.y())).map(y::pixel).toArray();
        Map<Integer, Path2D> shapes = new TreeMap<>();
        int rectangles = 0;
        for (int row = 0; row < map.y().length; row++) {
            int first = 0;
            for (int end = 1; end <= map.x().length; end++) {
                if (end < map.x().length && index(row, end) == index(row, first)) {
                    continue;
                }
                Rectangle2D run = box(xs[first], ys[row], xs[end], ys[row + 1]).createIntersection(area);
                if (index(row, first) != BLANK && run.getWidth() > 0 && run.getHeight() > 0) {
                    shapes.computeIfAbsent(index(row, first), unused -> new Path2D.Double())
                            .append(run, false);
                    rectangles++;
                }
                first = end;
            }
        }
        boolean hatched = map.hatches().stream().anyMatch(hatch -> hatch != Hatch.NONE);
        if (rectangles > MAX_RECTANGLES && !hatched && colors.size() < 256) {
            canvas.clipped(area, () -> image(canvas, xs, ys, area));
        } else {
            // An outline under each cell closes the hairline gaps between them.
            shapes.forEach((index, shape) -> {
                if (!map.coded()) {
                    canvas.stroke(shape, colors.get(index), Ink.solid(0.6));
                }
            });
            shapes.forEach((index, shape) -> Ink.fill(
                    canvas,
                    shape,
                    colors.get(index),
                    map.coded() ? map.hatches().get(index) : Hatch.NONE));
        }
        texts(canvas, xs, ys, area, textSize);
    }

    /** The scale, with the least value at the bottom. */
    void drawBar(Canvas canvas, Rectangle2D box) {
        BufferedImage image = blankImage(1, SHADES);
        for (int shade = 0; shade < SHADES; shade++) {
            image.getRaster().setSample(0, SHADES - 1 - shade, 0, shade + 1);
        }
        canvas.image(image, box);
    }

    private void image(Canvas canvas, double[] xs, double[] ys, Rectangle2D area) {
        Samples columns = Samples.of(xs, area.getMinX(), area.getMaxX());
        Samples rows = Samples.of(ys, area.getMinY(), area.getMaxY());
        BufferedImage image = blankImage(columns.cells.length, rows.cells.length);
        for (int down = 0; down < image.getHeight(); down++) {
            for (int across = 0; across < image.getWidth(); across++) {
                int row = rows.cells[down];
                int column = columns.cells[across];
                image.getRaster().setSample(across, down, 0, row < 0 || column < 0 ? 0 : index(row, column) + 1);
            }
        }
        canvas.image(image, box(columns.from, rows.from, columns.to, rows.to));
    }

    /** Which cell each of an image's even steps shows, or -1. Even cells get one step each. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Samples(double from, double to, int[] cells) {
        static Samples of(double[] edges, double least, double most) {
            int count = edges.length - 1;
            double step = (edges[count] - edges[0]) / count;
            boolean even = IntStream.range(0, count)
                    .allMatch(i -> Math.abs(edges[i] - edges[0] - i * step) < Math.min(1, Math.abs(step) / 2));
            double from = even ? Math.min(edges[0], edges[count]) : least;
            double to = even ? Math.max(edges[0], edges[count]) : most;
            int[] cells = new int[even ? count : (int) (2 * (to - from)) + 1];
            Arrays.setAll(cells, sample -> {
                double at = from + (sample + 0.5) / cells.length * (to - from);
                return IntStream.range(0, count)
                        .filter(cell -> (at - edges[cell]) * (at - edges[cell + 1]) <= 0)
                        .findFirst()
                        .orElse(-1);
            });
            return new Samples(from, to, cells);
        }
    }

    /** All texts shrink a little to fit their cells. If that is not enough, the colours alone show the values. */
    private void texts(Canvas canvas, double[] xs, double[] ys, Rectangle2D area, double usualSize) {
        double widest = map.texts().stream()
                .flatMap(List::stream)
                .mapToDouble(text -> TextBlock.of(text, usualSize).width() + 3)
                .max()
                .orElse(0);
        double scale = Math.min(1, Math.min(Math.abs(xs[1] - xs[0]) / widest, Math.abs(ys[1] - ys[0]) / usualSize));
        for (int row = 0; scale >= MIN_TEXT_SCALE && row < map.texts().size(); row++) {
            for (int column = 0; column < map.x().length; column++) {
                Rectangle2D cell = box(xs[column], ys[row], xs[column + 1], ys[row + 1]);
                TextBlock text = TextBlock.of(map.texts().get(row).get(column).replace('-', '−'), scale * usualSize);
                if (index(row, column) != BLANK && area.contains(cell.getCenterX(), cell.getCenterY())) {
                    Color ink = Ink.on(colors.get(index(row, column)));
                    text.draw(canvas, cell.getCenterX(), cell.getCenterY() - text.height() / 2, Anchor.MIDDLE, ink);
                }
            }
        }
    }

    /** Its pixels index the colours from 1, and 0 is clear. */
    private BufferedImage blankImage(int width, int height) {
        int[] palette = IntStream.concat(IntStream.of(0), colors.stream().mapToInt(Color::getRGB))
                .toArray();
        var model = new IndexColorModel(8, palette.length, palette, 0, false, 0, DataBuffer.TYPE_BYTE);
        return new BufferedImage(width, height, BufferedImage.TYPE_BYTE_INDEXED, model);
    }

    private int index(int row, int column) {
        double value = map.values()[row][column];
        if (!Double.isFinite(value)) {
            return BLANK;
        }
        double share = (value - map.least()) / (map.most() - map.least());
        return map.coded() ? (int) value : (int) Math.round((SHADES - 1) * Math.max(0, Math.min(1, share)));
    }

    private Color shade(int index) {
        double place = index / (SHADES - 1.0) * (map.colors().size() - 1);
        Color from = map.colors().get((int) Math.floor(place));
        Color to = map.colors().get((int) Math.ceil(place));
        double mix = place % 1;
        return new Color(
                (int) Math.round(from.getRed() + mix * (to.getRed() - from.getRed())),
                (int) Math.round(from.getGreen() + mix * (to.getGreen() - from.getGreen())),
                (int) Math.round(from.getBlue() + mix * (to.getBlue() - from.getBlue())));
    }

    private static Rectangle2D box(double x0, double y0, double x1, double y1) {
        var box = new Rectangle2D.Double();
        box.setFrameFromDiagonal(x0, y0, x1, y1);
        return box;
    }

    /** The borders of cells with these centres: halfway between them, as the axis measures. */
    private static double[] edges(Axis axis, double[] values) {
        double[] centres =
                Arrays.stream(values).map(value -> Ruler.position(axis, value)).toArray();
        int count = centres.length;
        double[] edges = new double[count + 1];
        Arrays.setAll(edges, i -> i == 0 || i == count ? 0 : (centres[i - 1] + centres[i]) / 2);
        edges[0] = count == 1 ? centres[0] - 0.5 : 2 * centres[0] - edges[1];
        edges[count] = 2 * centres[count - 1] - edges[count - 1];
        return Arrays.stream(edges)
                .map(edge -> axis.log() ? Math.pow(10, edge) : edge)
                .toArray();
    }
}
