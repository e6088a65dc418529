package fallow.plot.still;

import static org.assertj.core.api.Assertions.assertThat;

import fallow.plot.Chart;
import fallow.plot.Chart.Legend;
import fallow.plot.ChartModel;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PageTest {
    private record Written(String text, Rectangle2D box) {}

    /** Keeps each text with the box round its letters. */
    private static final class Texts implements Canvas {
        final List<Written> all = new ArrayList<>();

        @Override
        public void text(String text, double x, double y, double size, Color color, Anchor anchor, boolean upright) {
            double length = Typeface.width(text, size) - 0.02;
            double before = anchor.share * length;
            all.add(new Written(
                    text,
                    upright
                            ? new Rectangle2D.Double(x - 0.7 * size, y + before - length, 0.9 * size, length)
                            : new Rectangle2D.Double(x - before, y - 0.7 * size, length, 0.9 * size)));
        }

        @Override
        public void clipped(Shape shape, Runnable drawing) {
            drawing.run();
        }

        @Override
        public void fill(Shape shape, Color color) {}

        @Override
        public void stroke(Shape shape, Color color, BasicStroke stroke) {}

        @Override
        public void image(BufferedImage image, Rectangle2D box) {}
    }

    @Test
    void noTextIsCutOrLiesOnAnother() {
        for (int seed = 0; seed < 150; seed++) {
            ChartModel model = randomChart(new SplittableRandom(seed)).model();
            var page = new Page(
                    model,
                    model.sheet().width(),
                    model.sheet().height(),
                    model.sheet().legend());
            var texts = new Texts();
            page.draw(texts);
            var whole = new Rectangle2D.Double(0, 0, page.width(), page.height());
            assertThat(texts.all).as("seed %d, %s", seed, whole).allMatch(each -> whole.contains(each.box));
            for (int i = 0; i < texts.all.size(); i++) {
                Written one = texts.all.get(i);
                assertThat(texts.all.subList(0, i))
                        .as("seed %d, %s", seed, one)
                        .noneMatch(other -> other.box.intersects(one.box));
            }
            String letters = texts.all.stream().map(Written::text).collect(Collectors.joining());
            assertThat(letters.replace(" ", ""))
                    .as("seed %d", seed)
                    .contains(model.title().replace(" ", ""), model.y().title().replace(" ", ""));
        }
    }

    private static Chart randomChart(SplittableRandom random) {
        Chart chart = Chart.of(words(random, 25))
                .x(words(random, 12))
                .y(words(random, 10))
                .legend(List.of(Legend.values()).get(random.nextInt(Legend.values().length)));
        int count = 1 + random.nextInt(20);
        List<String> names =
                IntStream.range(0, count).mapToObj(i -> words(random, 4) + i).toList();
        int kind = random.nextInt(4);
        for (int series = kind == 0 ? 0 : 1 + random.nextInt(12); series > 0; series--) {
            if (kind == 1) {
                chart.bars(words(random, 8), names, values(random, count));
            } else {
                chart.line(words(random, 8), values(random, count), values(random, count));
            }
        }
        if (kind == 0) {
            double[][] cells = names.stream().map(row -> values(random, count)).toArray(double[][]::new);
            chart.heatMap(words(random, 3), names, names, cells);
        } else if (kind == 2) {
            chart.logX().logY();
        }
        return switch (random.nextInt(4)) {
            case 0 -> chart.oneColumn();
            case 1 -> chart.twoColumns();
            default -> chart.size(random.nextInt(360, 1200), random.nextInt(200, 800));
        };
    }

    private static double[] values(SplittableRandom random, int count) {
        double scale = Math.pow(10, random.nextInt(-9, 10));
        double offset = random.nextBoolean() ? -0.3 : 1000;
        return random.doubles(count).map(value -> scale * (value + offset)).toArray();
    }

    private static String words(SplittableRandom random, int most) {
        return random.ints(random.nextInt(most + 1), 1, 13)
                .mapToObj(length -> "Wavelengthsum".substring(0, length))
                .collect(Collectors.joining(" "));
    }
}
