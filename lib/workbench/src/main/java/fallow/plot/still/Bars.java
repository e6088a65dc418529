package fallow.plot.still;

import fallow.plot.ChartModel;
import fallow.plot.ChartModel.BarMode;
import fallow.plot.ChartModel.Form;
import fallow.plot.ChartModel.Series;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Where one series' bars stand, once those of the others have had their share of each place. All in the axes' units. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Bars(Series series, double[] centres, double width, double[] feet, double[] heads) {
    private static final double FILLED_SHARE = 0.75;

    static List<Bars> of(ChartModel model) {
        List<Series> all =
                model.series().stream().filter(each -> each.form().isBars()).toList();
        BarMode mode = model.sheet().barMode();
        double spacing = spacing(all);
        Map<Double, Double> stacks = new HashMap<>();
        List<Bars> placed = new ArrayList<>();
        for (Series each : all) {
            int beside = mode == BarMode.GROUP && each.barWidth() == 0 ? all.size() : 1;
            double width = each.barWidth() > 0 ? each.barWidth() : FILLED_SHARE * spacing / beside;
            double shift = beside > 1 ? (placed.size() - (beside - 1) / 2.0) * width : 0;
            double[] centres = Arrays.stream(places(each)).map(at -> at + shift).toArray();
            double[] heads = (each.form() == Form.LYING_BARS ? each.x() : each.y()).clone();
            double[] feet = new double[heads.length];
            for (int i = 0; mode == BarMode.STACK && i < heads.length; i++) {
                if (Double.isFinite(heads[i])) {
                    feet[i] = stacks.getOrDefault(centres[i], 0.0);
                    heads[i] = stacks.merge(centres[i], heads[i], Double::sum);
                }
            }
            placed.add(new Bars(each, centres, width, feet, heads));
        }
        return placed;
    }

    boolean isLying() {
        return series.form() == Form.LYING_BARS;
    }

    private static double[] places(Series series) {
        return series.form() == Form.LYING_BARS ? series.y() : series.x();
    }

    private static double spacing(List<Series> all) {
        double[] sorted = all.stream()
                .filter(each -> each.barWidth() == 0)
                .flatMapToDouble(each -> Arrays.stream(places(each)))
                .filter(Double::isFinite)
                .sorted()
                .distinct()
                .toArray();
        return IntStream.range(1, sorted.length)
                .mapToDouble(i -> sorted[i] - sorted[i - 1])
                .min()
                .orElse(1);
    }
}
