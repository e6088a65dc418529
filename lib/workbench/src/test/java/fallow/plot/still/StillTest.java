package fallow.plot.still;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import fallow.plot.Chart;
import fallow.plot.Palette;
import java.awt.Color;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;
import org.junit.jupiter.api.Test;

class StillTest {
    @Test
    void namesStayTextInWellFormedSvg() throws Exception {
        String name = "=\"a\" \\ </script> 5%_ $x$ &amp; é";
        double[] one = {1};
        String svg = Still.of(Chart.of(name + 1)
                        .x(name + 2)
                        .bars(name + 3, List.of(name + 4), one)
                        .figure())
                .svg();
        var document = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(svg.getBytes(UTF_8)));
        assertThat(document.getDocumentElement().getTextContent()).contains(name + 1, name + 2, name + 3, name + 4);
    }

    @Test
    void barsAreAsTallAsTheirValues() throws IOException {
        BufferedImage image = draw(
                Chart.of("").bars("dqn", List.of("dqn"), new double[] {1}).bars("drqn", List.of("drqn"), new double[] {3
                }));
        assertThat(extent(image, Palette.RED).getHeight())
                .isCloseTo(3 * extent(image, Palette.BLUE).getHeight(), withinPercentage(3));
    }

    @Test
    void equalAspectMakesASquareSquare() throws IOException {
        double[] unit = {0, 1};
        int[][] cells = {{0, -1}, {-1, -1}};
        Rectangle cell = extent(
                draw(Chart.of("").equalAspect().categoryMap(unit, unit, cells, List.of(""), List.of(Palette.RED))),
                Palette.RED);
        assertThat(cell.getWidth()).isCloseTo(cell.getHeight(), withinPercentage(2));
    }

    @Test
    void aMatrixHasItsFirstRowOnTop() throws IOException {
        double[][] values = {{0}, {0.5}, {0.5}};
        BufferedImage image = draw(Chart.of("")
                .heatMap("", List.of("x"), List.of("a", "b", "c"), values)
                .colorRange(0, 1));
        assertThat(new Color(image.getRGB(150, 50))).isEqualTo(Color.decode("#440154"));
        assertThat(new Color(image.getRGB(150, 300))).isEqualTo(Color.decode("#21918C"));
    }

    @Test
    void chartsWithNothingToScaleByStillDraw() {
        double[] none = {};
        double[] gap = {Double.NaN};
        double[] zero = {0};
        assertThat(List.of(
                        Chart.of("T"),
                        Chart.of("T").line("a", none, none).interval(none, none),
                        Chart.of("T").points("a", gap, gap).histogram("b", gap, 5),
                        Chart.of("T").logX().logY().points("a", zero, zero).horizontal("b", 0),
                        Chart.of("T").equalAspect().heatMap("", zero, zero, new double[][] {gap}),
                        Chart.of("T").line("a", new double[] {1e-300, 1e300}, new double[] {1e20, 1e20})))
                .allSatisfy(chart -> assertThat(Still.of(chart.figure()).svg())
                        .contains(">T<")
                        .doesNotContain("NaN"));
    }

    @Test
    void aMarkerAtTheEndOfAnAxisIsWhole() throws IOException {
        double[] zero = {0};
        Rectangle marker = extent(
                draw(Chart.of("")
                        .xRange(0, 1)
                        .yRange(0, 1)
                        .points("", zero, zero)
                        .color(Palette.RED)
                        .weight(12)),
                Palette.RED);
        assertThat(List.of(marker.width, marker.height)).allMatch(pixels -> pixels >= 9);
    }

    @Test
    void aColumnsPdfIs88MillimetresWideWithEmbeddedEightPointText() throws IOException {
        double[] two = {1, 2};
        Chart chart = Chart.of("C₂ and ε").x("Slot").line("dqn", two, two).oneColumn();
        try (PDDocument pdf = Loader.loadPDF(Still.of(chart.model()).pdf())) {
            assertThat(pdf.getPage(0).getMediaBox().getWidth() * 25.4 / 72).isCloseTo(88, within(0.5));
            List<TextPosition> letters = new ArrayList<>();
            String text = new PDFTextStripper() {
                @Override
                protected void processTextPosition(TextPosition letter) {
                    letters.add(letter);
                    super.processTextPosition(letter);
                }
            }.getText(pdf);
            assertThat(text).contains("C₂ and ε", "Slot", "dqn");
            assertThat(letters).allSatisfy(letter -> {
                assertThat(letter.getFont().isEmbedded()).isTrue();
                assertThat(letter.getTextMatrix().getScalingFactorY()).isCloseTo(8, within(0.01f));
            });
            assertThat(extent(new PDFRenderer(pdf).renderImage(0, 3), Palette.BLUE).width)
                    .isGreaterThan(500);
        }
    }

    @Test
    void aLargeMapIsASmallImageWithEachCellInItsPlace() throws IOException {
        double[] x = IntStream.range(0, 140).asDoubleStream().toArray();
        var random = new SplittableRandom(1);
        int[][] cells = Arrays.stream(x)
                .mapToObj(row -> Arrays.stream(x)
                        .mapToInt(column -> row < 70 && column < 35 ? 2 : random.nextInt(2))
                        .toArray())
                .toArray(int[][]::new);
        Chart chart = Chart.of("")
                .categoryMap(x, x, cells, List.of("", "", ""), List.of(Palette.BLUE, Palette.GREEN, Palette.RED));
        assertThat(Still.of(chart.model()).svg()).hasSizeLessThan(12_000);
        BufferedImage image = draw(chart);
        Rectangle all = extent(image, Palette.BLUE);
        Rectangle corner = extent(image, Palette.RED);
        assertThat(new double[] {corner.getMinX(), corner.getMaxX(), corner.getMinY(), corner.getMaxY()})
                .containsExactly(
                        new double[] {all.getMinX(), all.getMinX() + all.width / 4.0, all.getCenterY(), all.getMaxY()},
                        within(2.0));
    }

    @Test
    void aLetterThatNoFontHasIsRefusedInAFileAndNotInAPreview() {
        Still still = Still.of(Chart.of("a" + Character.toString(0x10FFFD)).model());
        assertThatThrownBy(still::pdf).hasMessageContaining("no font");
        assertThat(still.jpeg()).isNotEmpty();
    }

    private static BufferedImage draw(Chart chart) throws IOException {
        return ImageIO.read(new ByteArrayInputStream(Still.of(chart.figure()).png(1)));
    }

    private static Rectangle extent(BufferedImage image, String hex) {
        int rgb = Color.decode(hex).getRGB();
        var extent = new Rectangle(-1, -1);
        for (int x = 0; x < image.getWidth(); x++) {
            for (int y = 0; y < image.getHeight(); y++) {
                if (image.getRGB(x, y) == rgb) {
                    extent.add(x, y);
                }
            }
        }
        return extent;
    }
}
