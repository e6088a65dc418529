package fallow.plot;

import com.fasterxml.jackson.databind.JsonNode;
import java.awt.Color;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jfree.chart.renderer.PaintScale;

/** A heat map's colour scale in a still image: colours at shares of the way from the least value to the most. */
record StillScale(double least, double most, List<Double> shares, List<Color> colors) implements PaintScale {
    static StillScale of(JsonNode trace, double[][] values) {
        var range = Numbers.range(
                Arrays.stream(values).flatMapToDouble(Arrays::stream).toArray());
        double least = trace.path("zmin").asDouble(range.getCount() == 0 ? 0 : range.getMin());
        double most = trace.path("zmax").asDouble(range.getMax());
        most = most > least ? most : least + Math.max(1, Math.abs(least));
        JsonNode stops = trace.path("colorscale");
        if (!stops.isArray()) {
            int last = Palette.SCALE.size() - 1;
            return new StillScale(
                    least,
                    most,
                    IntStream.rangeClosed(0, last)
                            .mapToObj(i -> (double) i / last)
                            .toList(),
                    Palette.SCALE.stream().map(Color::decode).toList());
        }
        return new StillScale(
                least,
                most,
                stops.valueStream().map(stop -> stop.path(0).asDouble()).toList(),
                stops.valueStream()
                        .map(stop -> StillStyle.color(stop.path(1), Color.GRAY))
                        .toList());
    }

    @Override
    public double getLowerBound() {
        return least;
    }

    @Override
    public double getUpperBound() {
        return most;
    }

    @Override
    public Color getPaint(double value) {
        double share = Math.max(0, Math.min(1, (value - least) / (most - least)));
        int next = 1;
        while (next < shares.size() - 1 && shares.get(next) < share) {
            next++;
        }
        float mix = (float) ((share - shares.get(next - 1)) / (shares.get(next) - shares.get(next - 1)));
        Color from = colors.get(next - 1);
        Color to = colors.get(next);
        return new Color(
                Math.round(from.getRed() + mix * (to.getRed() - from.getRed())),
                Math.round(from.getGreen() + mix * (to.getGreen() - from.getGreen())),
                Math.round(from.getBlue() + mix * (to.getBlue() - from.getBlue())));
    }
}
