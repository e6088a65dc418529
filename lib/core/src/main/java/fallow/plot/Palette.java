package fallow.plot;

import java.awt.Color;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One colour per name, the same in every figure. A built-in method's is fixed. Any other name gets its own when it is
 * first drawn, and keeps it while the program or the kernel runs.
 */
public final class Palette {
    // From the colour-blind safe sets of Okabe and Ito and of Paul Tol.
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

    /**
     * Methods that share a colour belong to different systems. Black is for those that know everything. Each colour
     * that has no name was picked as the farthest from all before it, in the perceptual colour space Oklab.
     */
    private static final Map<String, List<String>> BUILT_IN = Map.ofEntries(
            Map.entry(BLUE, List.of("", "dqn", "energy", "svm-linear", "lstm")),
            Map.entry(RED, List.of("drqn", "bced", "svm-rbf", "cnn")),
            Map.entry(GREEN, List.of("team", "energy-formula", "gmm", "ecm")),
            Map.entry(ORANGE, List.of("aloha", "max-rsrp", "full-power", "kmeans", "cumulants")),
            Map.entry(PINK, List.of("greedy", "knn", "clustering")),
            Map.entry(SKY, List.of("myopic", "or", "em")),
            Map.entry(INDIGO, List.of("ddqn", "double-dqn", "and", "phase-bound")),
            Map.entry(WINE, List.of("q-learning", "tabular")),
            Map.entry(OLIVE, List.of("dueling", "dueling-dqn")),
            Map.entry(GREY, List.of("random", "majority")),
            Map.entry(BLACK, List.of("optimum", "central", "bayes", "bound", "estimator-correlator")),
            Map.entry("#55CC44", List.of("fair-team")),
            Map.entry("#FF8877", List.of("a2c")),
            Map.entry("#8844CC", List.of("ppo")),
            Map.entry("#BB3399", List.of("mappo")),
            Map.entry("#555500", List.of("ddpg")),
            Map.entry("#CC1144", List.of("paced", "dqsa", "wmmse")),
            Map.entry("#33CCAA", List.of("whittle")),
            Map.entry("#9988FF", List.of("ucb")),
            Map.entry("#993300", List.of("thompson")),
            Map.entry("#225566", List.of("mctopm")),
            Map.entry("#996666", List.of("best-fixed")));

    /** Other names take these before those of {@link #SEQUENCE}, which the commonest methods have. */
    private static final List<String> SELDOM_USED = List.of(
            "#CC1144", "#33CCAA", "#8844CC", "#993300", "#9988FF", "#55CC44", "#BB3399", "#225566", "#FF8877",
            "#555500", "#3344CC", "#996666");

    /** Thin lines whose colours are nearer than this in RGB, from 0 to 255, are hard to tell apart. */
    private static final double UNLIKE_DISTANCE = 120;

    static final Palette SHARED = new Palette();

    /** The colours of the names that have been drawn. */
    private final Map<String, String> drawn = new HashMap<>();

    Palette() {}

    /** The colour of a name, as {@code #RRGGBB}. */
    public static String of(String name) {
        return SHARED.colors(List.of(name)).getOrDefault(name, BLACK);
    }

    /** The colours of one figure's names. A new name keeps clear of the rest. */
    synchronized Map<String, String> colors(Collection<String> names) {
        Map<String, String> colors = new HashMap<>();
        for (String name : names) {
            builtIn(name).or(() -> Optional.ofNullable(drawn.get(name))).ifPresent(own -> colors.put(name, own));
        }
        drawn.putAll(colors);
        for (String name : names) {
            colors.put(name, drawn.computeIfAbsent(name, unused -> clearOf(colors.values())));
        }
        return colors;
    }

    private static Optional<String> builtIn(String name) {
        return BUILT_IN.entrySet().stream()
                .filter(entry -> entry.getValue().contains(name))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** Of the colours that are unlike those taken, or else the least alike, the one that the fewest names have. */
    private String clearOf(Collection<String> taken) {
        return Stream.concat(SELDOM_USED.stream(), SEQUENCE.stream())
                .max(Comparator.<String>comparingDouble(color -> taken.stream()
                                .mapToDouble(each -> distance(color, each))
                                .reduce(UNLIKE_DISTANCE, Math::min))
                        .thenComparing(SELDOM_USED::contains)
                        .thenComparingInt(color -> -Collections.frequency(drawn.values(), color)))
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
}
