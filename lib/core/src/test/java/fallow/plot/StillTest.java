package fallow.plot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import fallow.plot.still.Still;
import java.awt.Color;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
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
        assertThat(new Color(image.getRGB(150, 50))).isEqualTo(Color.decode(Palette.SCALE.get(0)));
        assertThat(new Color(image.getRGB(150, 300))).isEqualTo(Color.decode(Palette.SCALE.get(4)));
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
