package fallow.access;

import fallow.plot.Chart;
import fallow.plot.Palette;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import tech.tablesaw.plotly.components.Figure;

/** Figures of random access. */
public final class AccessPlots {
    private static final List<String> CHANNEL_COLORS =
            List.of(Palette.BLUE, Palette.GREEN, Palette.SKY, Palette.INDIGO, Palette.OLIVE);

    private AccessPlots() {}

    /** Each user's fate in each slot: silent, lost in a collision, or through. Up to five channels are told apart. */
    public static Figure whoSends(String title, AccessEpisode episode) {
        int users = episode.net().users();
        int channels = episode.net().channels();
        int shown = channels > CHANNEL_COLORS.size() ? 1 : channels;
        List<String> names = new ArrayList<>(List.of("silent", "collision"));
        List<String> colors = new ArrayList<>(List.of(Palette.LIGHT, Palette.RED));
        for (int channel = 1; channel <= shown; channel++) {
            names.add(shown == 1 ? "through" : "through on " + channel);
            colors.add(CHANNEL_COLORS.get(channel - 1));
        }
        int[][] cells = new int[users][episode.slots()];
        for (int user = 0; user < users; user++) {
            for (int slot = 0; slot < episode.slots(); slot++) {
                int action = episode.action(slot, user);
                int unacknowledged = action == AccessPolicy.SILENT ? 0 : 1;
                cells[user][slot] = episode.acknowledged(slot, user) ? 1 + Math.min(action, shown) : unacknowledged;
            }
        }
        String scores = String.format(Locale.ROOT, ": throughput %.2f", episode.throughput())
                + (episode.throughput() > 0 ? String.format(Locale.ROOT, ", fairness %.2f", episode.fairness()) : "");
        return Chart.of(title + scores)
                .x("Slot")
                .y("User")
                .size(760, Math.min(600, 180 + 24 * users))
                .categoryMap(counting(episode.slots()), counting(users), cells, names, colors)
                .figure();
    }

    private static double[] counting(int count) {
        return IntStream.range(0, count).asDoubleStream().toArray();
    }
}
