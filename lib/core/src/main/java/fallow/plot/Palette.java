package fallow.plot;

import java.awt.Color;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One colour per name, from the colour-blind safe sets of Okabe and Ito and of Paul Tol. */
public final class Palette {
    public static final String BLUE = "#0072B2";
    public static final String RED = "#D55E00";
    public static final String GREEN = "#009E73";
    public static final String ORANGE = "#E69F00";
    public static final String PINK = "#CC79A7";
    public static final String SKY = "#56B4E9";
    public static final String INDIGO = "#332288";
    public static final String WINE = "#882255";
    public static final String OLIVE = "#999933";
    public static final String GREY = "#999999";
    public static final String LIGHT = "#E4E4E4";
    public static final String WHITE = "#FFFFFF";
    public static final String BLACK = "#222222";

    /** Viridis, from low to high. */
    static final List<String> SCALE =
            List.of("#440154", "#472D7B", "#3B528B", "#2C728E", "#21918C", "#28AE80", "#5EC962", "#ADDC30", "#FDE725");

    /** For series that have only a place in a list. */
    static final List<String> SEQUENCE = List.of(BLUE, RED, GREEN, ORANGE, PINK, SKY, INDIGO, WINE, OLIVE, GREY);

    /** For other names. They differ from the colours of the usual learners and baselines. */
    private static final List<String> OTHERS = List.of(
            "#AA4499", "#44AA99", "#EE7733", "#4477AA", "#CC3311", "#117733", "#DDAA33", INDIGO, "#EE6677", OLIVE);

    /** For a figure that has run out of those. */
    private static final List<String> SPARE = List.of(SKY, WINE, GREY, BLUE, PINK, GREEN, "#664400", "#555555");

    /** Methods that share a colour belong to different systems. Black is for those that know everything. */
    private static final Map<String, List<String>> BUILT_IN = Map.ofEntries(
            Map.entry(BLUE, List.of("", "dqn", "energy", "svm-linear", "lstm")),
            Map.entry(RED, List.of("drqn", "dqsa", "bced", "svm-rbf", "cnn")),
            Map.entry(GREEN, List.of("team", "gmm", "ecm")),
            Map.entry(ORANGE, List.of("aloha", "max-rsrp", "kmeans", "cumulants")),
            Map.entry(PINK, List.of("greedy", "knn", "clustering")),
            Map.entry(SKY, List.of("myopic", "or", "em")),
            Map.entry(INDIGO, List.of("ddqn", "double-dqn", "and")),
            Map.entry(WINE, List.of("q-learning", "tabular")),
            Map.entry(OLIVE, List.of("dueling", "dueling-dqn")),
            Map.entry(GREY, List.of("random", "majority")),
            Map.entry(BLACK, List.of("optimum", "central", "bayes", "bound", "estimator-correlator")));

    /** Thin lines whose colours are nearer than this in RGB, from 0 to 255, are hard to tell apart. */
    private static final double UNLIKE_DISTANCE = 95;

    private Palette() {}

    /** The colour of a name, as {@code #RRGGBB}. It depends on the name alone. */
    public static String of(String name) {
        return builtIn(name).orElseGet(() -> other(name, 0));
    }

    private static Optional<String> builtIn(String name) {
        return BUILT_IN.entrySet().stream()
                .filter(entry -> entry.getValue().contains(name))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** The colours of one figure's names. One that has no fixed colour, or finds it taken, keeps clear of the rest. */
    static Map<String, String> distinct(Collection<String> names) {
        Map<String, String> colors = new HashMap<>();
        for (String name : names) {
            builtIn(name)
                    .filter(own -> own.equals(BLACK) || !colors.containsValue(own))
                    .ifPresent(own -> colors.put(name, own));
        }
        for (String name : names) {
            if (!colors.containsKey(name)) {
                colors.put(name, clearOf(Set.copyOf(colors.values()), name));
            }
        }
        return colors;
    }

    /** From the name's own colour on, the first that is unlike all those taken, or else the least alike. */
    private static String clearOf(Collection<String> taken, String name) {
        return Stream.of(IntStream.range(0, OTHERS.size()).mapToObj(step -> other(name, step)), SPARE.stream())
                .flatMap(colors -> colors)
                .max(Comparator.comparingDouble(color -> taken.stream()
                        .mapToDouble(each -> distance(color, each))
                        .reduce(UNLIKE_DISTANCE, Math::min)))
                .orElseThrow();
    }

    private static double distance(String hex, String otherHex) {
        Color one = Color.decode(hex);
        Color other = Color.decode(otherHex);
        return Math.hypot(
                Math.hypot(one.getRed() - other.getRed(), one.getGreen() - other.getGreen()),
                one.getBlue() - other.getBlue());
    }

    static Color faded(Color color, double opacity) {
        int alpha = (int) Math.round(255 * Math.max(0, Math.min(1, opacity)));
        return new Color(color.getRed(), color.getGreen(), color.getBlue(), alpha);
    }

    static String css(Color color) {
        return color.getAlpha() == 255
                ? String.format("#%06X", color.getRGB() & 0xFFFFFF)
                : String.format(
                        Locale.ROOT,
                        "rgba(%d,%d,%d,%.2f)",
                        color.getRed(),
                        color.getGreen(),
                        color.getBlue(),
                        color.getAlpha() / 255.0);
    }

    private static String other(String name, int step) {
        return OTHERS.get(Math.floorMod(name.hashCode() + (long) step, OTHERS.size()));
    }
}
