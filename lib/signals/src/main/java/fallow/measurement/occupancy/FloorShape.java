package fallow.measurement.occupancy;

import fallow.radio.Decibels;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Tells a receiver's floor from the stations that never stop. A floor is smooth: it tilts gently through the middles of
 * the hops, falls ever faster towards a hop's edges, and may have a spike at the centre. Whatever rises above that is
 * a station, with the floor passing beneath it. Traffic on top never makes a rise into floor, since a station can carry
 * traffic too. Where the receiver could have made the rise, it is in doubt.
 */
final class FloorShape {
    /** So far below a hop's middle is behind the receiver's filter, where nothing is heard but leakage. */
    static final double STOPBAND_DB = 30;

    /** A floor may ripple by this much. */
    private static final double RIPPLE_DB = 3;

    /** A rise of this much is no ripple. One in between is in doubt. */
    private static final double CLEAR_DB = 6;

    /** A floor may step down by this much towards a hop's edge, and then stay level. */
    private static final double STEP_DB = 4;

    /** The most that a floor climbs, over the whole recorded range. */
    private static final double TILT_DB = 16;

    /** The share of a hop that no filter rolls off. */
    private static final double MIDDLE_SHARE = 0.4;

    /** The share of a hop that is taken up by the edge of a filter, or by the skirts of a spike. */
    private static final double NARROW_SHARE = 0.1;

    /** The bins from {@code first} up to, but without, {@code end}. */
    private record Span(int first, int end) {
        int size() {
            return end - first;
        }

        boolean has(int bin) {
            return first <= bin && bin < end;
        }

        IntStream bins() {
            return IntStream.range(first, end);
        }
    }

    /** A spike is a constant seen through the FFT's window, which spreads it over one bin on each side of the centre. */
    private record Zones(Hop hop, Span all, Span middle, Span spike, int centre) {}

    /** Where a floor lies furthest below the lowest concave curve over it, and how far. */
    private record Hollow(int bin, double depthDb) {}

    final double[] floorDb;

    /** The bins that count as a station above {@link #floorDb}, but could be floor. */
    final boolean[] doubtful;

    /** The least that each bin's floor counts as, so that leakage behind the filter is no traffic. */
    final double[] stopbandDb;

    /** The spikes, and where the filter has fallen off. No signal covers them, and their level may not follow the gain. */
    final boolean[] receiversOwn;

    /** Whether traffic comes down to the floor. Without that, the lowest steady level may be the weakest station. */
    final boolean isNoise;

    /** Whether a steady peak at the hops' centres was taken as part of the floor. */
    boolean spiked;

    private final Grid grid;
    private final QuietLevels quiet;
    private final Slots source;
    private final List<Zones> hops;
    private final int[] hopOf;

    FloorShape(Grid grid, QuietLevels quiet, Slots source) {
        this.grid = grid;
        this.quiet = quiet;
        this.source = source;
        this.floorDb = quiet.levelDb.clone();
        this.doubtful = new boolean[grid.size()];
        this.stopbandDb = new double[grid.size()];
        this.receiversOwn = new boolean[grid.size()];
        this.hopOf = new int[grid.size()];
        this.hops = IntStream.range(0, grid.hops().size())
                .mapToObj(hop -> source.real() ? audioZones() : zones(hop))
                .toList();
        for (int hop = 0; hop < hops.size(); hop++) {
            Arrays.fill(hopOf, hops.get(hop).all.first, hops.get(hop).all.end, hop);
        }
        followFloor();
        for (int first = 0, end = 0; first < grid.size(); first = ++end) {
            while (end < grid.size() && rises(end)) {
                end++;
            }
            Arrays.fill(doubtful, first, end, first < end && mayBeFloor(new Span(first, end)));
        }
        double[] usualSpikeDb = IntStream.range(0, 3)
                .mapToDouble(offset -> usual(hop -> offset < hop.spike.size() ? riseDb(hop.spike.first + offset) : 0))
                .toArray();
        hops.stream()
                .filter(hop -> hop.spike.size() > 0 && rises(hop.centre))
                .forEach(hop -> judgeSpike(hop, usualSpikeDb));
        hops.forEach(this::markEdges);
        this.isNoise = hops.stream().anyMatch(this::showsNoise);
        if (!source.real()) {
            doubtSteps(hop -> new Span(hop.all.first, hop.middle.end));
            doubtSteps(hop -> new Span(hop.middle.first, hop.all.end));
        }
    }

    private void markEdges(Zones hop) {
        double rolledOffDb = middleDb(hop, 0) - CLEAR_DB;
        Arrays.fill(stopbandDb, hop.all.first, hop.all.end, middleDb(hop, 0.5) - STOPBAND_DB);
        hop.all
                .bins()
                .forEach(bin -> receiversOwn[bin] = !rises(bin) && (hop.spike.has(bin) || floorDb[bin] < rolledOffDb));
    }

    private Zones zones(int index) {
        Hop hop = grid.hops().get(index);
        var all = new Span(grid.offset(index), grid.offset(index + 1));
        int centre = all.first + hop.bins() / 2;
        Span spike = hop.bins() < 8 ? new Span(0, 0) : new Span(centre - 1, centre + 2);
        return new Zones(hop, all, middleOf(all), spike, centre);
    }

    /** Audio has its spike at 0 Hz, and its passband wherever it is loudest. */
    private Zones audioZones() {
        var all = new Span(0, grid.size());
        double loudDb = Noise.quantile(quiet.levelDb, 1 - NARROW_SHARE) - 2 * CLEAR_DB;
        int[] loud = all.bins().filter(bin -> smoothDb(bin) >= loudDb).toArray();
        Span passband = loud.length == 0 ? all : new Span(loud[0], loud[loud.length - 1] + 1);
        return new Zones(grid.hops().get(0), all, middleOf(passband), new Span(0, 2), 0);
    }

    /** A middle has at least six bins, so that some are left beside the spike. */
    private static Span middleOf(Span span) {
        int side = Math.min((int) (span.size() * (1 - MIDDLE_SHARE) / 2), Math.max(0, (span.size() - 6) / 2));
        return new Span(span.first + side, span.end - side);
    }

    /** Without the centre, which may have a notch. */
    private IntStream middleBins(Zones hop) {
        return hop.middle.bins().filter(bin -> !hop.spike.has(bin) && !Double.isNaN(quiet.levelDb[bin]));
    }

    /** Lowers the floor beneath each rise: both ways through all middles, and from each to its hop's edges and centre. */
    private void followFloor() {
        int[] middles = hops.stream().flatMapToInt(this::middleBins).toArray();
        var upwards = new Walk();
        var downwards = new Walk();
        for (int i = 0; i < middles.length; i++) {
            upwards.step(middles[i]);
            downwards.step(middles[middles.length - 1 - i]);
        }
        for (Zones hop : hops) {
            middleBins(hop).min().ifPresent(from -> walk(from, hop.all.first - 1, bin -> true));
            middleBins(hop).max().ifPresent(from -> walk(from, hop.all.end, bin -> true));
            middleBins(hop)
                    .filter(bin -> bin < hop.spike.first)
                    .max()
                    .ifPresent(from -> walk(from, hop.spike.end, hop.spike::has));
        }
    }

    /** From a bin that has been judged up to, but without, {@code end}. */
    private void walk(int from, int end, IntPredicate wanted) {
        var walk = new Walk();
        walk.start(from);
        for (int bin = from + Integer.signum(end - from); bin != end; bin += Integer.signum(end - from)) {
            if (wanted.test(bin) && !Double.isNaN(quiet.levelDb[bin])) {
                walk.step(bin);
            }
        }
    }

    /**
     * Whether a rise is too low to be sure of, or has traffic on it and lies where the receiver's own would: a filter's
     * passband and a hop with a gain of its own both end equally far from their hop's edges.
     */
    private boolean mayBeFloor(Span rise) {
        Zones first = hops.get(hopOf[rise.first]);
        Zones last = hops.get(hopOf[rise.end - 1]);
        int unevenness = Math.abs((rise.first - first.all.first) - (last.all.end - rise.end));
        boolean even = first.all.size() > 1
                && rise.has(first.centre)
                && unevenness <= 1 + NARROW_SHARE * Math.min(rise.size(), first.all.size());
        boolean low = 3 * rise.bins().filter(bin -> riseDb(bin) > CLEAR_DB).count() < rise.size();
        return low || (even && rise.bins().anyMatch(bin -> quiet.active[bin]));
    }

    /** Takes into the floor each bin at the centre that a spike explains: that of the other hops, or else a constant. */
    private void judgeSpike(Zones hop, double[] usualDb) {
        int centre = hop.centre;
        boolean fromBelow = continues(centre, centre - 2);
        boolean fromAbove = continues(centre, centre + 2);
        if (fromBelow && fromAbove) {
            return;
        }
        boolean lone = hops.size() == 1;
        // Traffic that is weaker than a spike makes it waver.
        boolean steady = !quiet.fading[centre] || quiet.active[hop.spike.end];
        boolean sure = !lone || (source.tuned() && steady && isConstant(centre));
        for (int bin = hop.spike.first; bin < hop.spike.end; bin++) {
            double spikeDb = usualDb[bin - hop.spike.first];
            // With no other hop to compare, a station that ends on the centre could hide a spike of its own height.
            boolean hidden = lone && bin == centre && (fromBelow || fromAbove);
            if (spikeDb == 0 || (lone && bin != centre && isStationBeside(centre, bin))) {
                continue;
            }
            if (sure && !hidden && riseDb(bin) <= spikeDb + CLEAR_DB) {
                floorDb[bin] = quiet.levelDb[bin];
                spiked = true;
            } else {
                doubtful[bin] = true;
            }
        }
        // A strong spike may have skirts, and a narrow station may have a carrier.
        int reach = (int) (NARROW_SHARE * hop.all.size() / 2);
        if (lone
                && centre > reach
                && rises(centre - 2)
                && rises(centre + 2)
                && !rises(centre - reach)
                && !rises(centre + reach)) {
            Arrays.fill(doubtful, centre - reach, centre + reach, true);
        }
    }

    private boolean isStationBeside(int centre, int bin) {
        return continues(bin, 2 * bin - centre) || quiet.levelDb[bin] > quiet.levelDb[centre] + RIPPLE_DB;
    }

    /** Whether a bin is at the level of a station that lies further out. */
    private boolean continues(int bin, int outer) {
        return outer >= 0
                && outer < grid.size()
                && rises(outer)
                && Math.abs(quiet.levelDb[bin] - quiet.levelDb[outer]) < RIPPLE_DB / 2;
    }

    /** Through a Hann window, a constant leaves a quarter of its power in each neighbour. A carrier off tune does not. */
    private boolean isConstant(int centre) {
        double sideDb = Math.max(RIPPLE_DB, Decibels.fromLinear(1 + (Levels.power((float) riseDb(centre)) - 1) / 4));
        return source.leakBins() == 0
                || source.real()
                || IntStream.of(centre - 1, centre + 1)
                        .allMatch(bin -> continues(bin, 2 * bin - centre)
                                || Math.abs(Math.max(RIPPLE_DB, riseDb(bin)) - sideDb)
                                        < RIPPLE_DB / 2 + quiet.errorDb[bin]);
    }

    /** Traffic at a lone hop's edge says nothing of a middle far above it. */
    private boolean showsNoise(Zones hop) {
        double rolledOffDb = middleDb(hop, 0) - CLEAR_DB;
        return hop.all.bins().anyMatch(bin -> quiet.active[bin] && !rises(bin) && floorDb[bin] >= rolledOffDb);
    }

    /**
     * A station that covers a hop's whole middle shows no rise, but it has an edge: the level steps down and flattens
     * out, where a filter's would go on falling. Unless the other hops have the step too, all above it is in doubt.
     */
    private void doubtSteps(Function<Zones, Span> side) {
        double usualDb = hops.size() == 1 ? 0 : usual(hop -> hollow(hop, side.apply(hop)).depthDb);
        for (Zones hop : hops) {
            Hollow foot = hollow(hop, side.apply(hop));
            if (foot.depthDb > usualDb + STEP_DB) {
                double footDb = floorDb[foot.bin];
                for (int bin = hop.all.first; bin < hop.all.end; bin++) {
                    doubtful[bin] |= floorDb[bin] > footDb + RIPPLE_DB;
                    floorDb[bin] = Math.min(floorDb[bin], footDb);
                }
            }
        }
    }

    private Hollow hollow(Zones hop, Span side) {
        // Samples have passed an anti-alias filter, whose stopband is flat too.
        int edge = source.leakBins() > 0 ? (int) (NARROW_SHARE * hop.all.size()) : 0;
        var inner = new Span(hop.all.first + edge, hop.all.end - edge);
        int[] bins = side.bins()
                .filter(bin -> floorDb[bin] == quiet.levelDb[bin] && !hop.spike.has(bin))
                .filter(bin -> inner.has(bin) || floorDb[bin] > stopbandDb[bin])
                .toArray();
        var corners = new int[bins.length];
        int count = 0;
        for (int bin : bins) {
            while (count >= 2 && chordDb(corners[count - 2], bin, corners[count - 1]) >= leastDb(corners[count - 1])) {
                count--;
            }
            corners[count++] = bin;
        }
        var deepest = new Hollow(0, 0);
        for (int i = 1, next = 1; i < bins.length; i++) {
            next += bins[i] > corners[next] ? 1 : 0;
            double mostDb = smoothDb(bins[i]) + quiet.errorDb[bins[i]];
            double depthDb = chordDb(corners[next - 1], corners[next], bins[i]) - mostDb;
            deepest = depthDb > deepest.depthDb ? new Hollow(bins[i], depthDb) : deepest;
        }
        return deepest;
    }

    private double chordDb(int from, int to, int bin) {
        return leastDb(from) + (leastDb(to) - leastDb(from)) * (bin - from) / (to - from);
    }

    /** The median over the hops, or the lower of the middle two. */
    private double usual(ToDoubleFunction<Zones> ofHop) {
        return hops.stream().mapToDouble(ofHop).sorted().toArray()[(hops.size() - 1) / 2];
    }

    private double leastDb(int bin) {
        return quiet.levelDb[bin] - quiet.errorDb[bin];
    }

    private double riseDb(int bin) {
        return rises(bin) ? quiet.levelDb[bin] - floorDb[bin] : 0;
    }

    private boolean rises(int bin) {
        return floorDb[bin] < quiet.levelDb[bin];
    }

    private double middleDb(Zones hop, double share) {
        return Noise.quantile(middleBins(hop).mapToDouble(bin -> floorDb[bin]).toArray(), share);
    }

    /** A lone low bin is a flaw of the receiver, and no floor for the others. */
    private double smoothDb(int bin) {
        double before = quiet.levelDb[Math.max(0, bin - 1)];
        double after = quiet.levelDb[Math.min(grid.size() - 1, bin + 1)];
        return Math.min(before, after) > quiet.levelDb[bin] ? Math.min(before, after) : quiet.levelDb[bin];
    }

    /** Follows the floor from bin to bin: down at once, up only as fast as a tilt, and level beneath a signal. */
    private final class Walk {
        private double heldDb = Double.NaN;
        private double peakDb = Double.NEGATIVE_INFINITY;
        private int last;

        void start(int bin) {
            heldDb = rises(bin) ? floorDb[bin] : Math.min(smoothDb(bin), quiet.levelDb[bin] + 1);
            peakDb = rises(bin) ? quiet.levelDb[bin] : Double.NEGATIVE_INFINITY;
            last = bin;
        }

        void step(int bin) {
            double levelDb = leastDb(bin);
            double tiltedDb = heldDb + TILT_DB * distance(last, bin);
            // A signal has ended only if the level has come down from it.
            boolean cameDown = peakDb == Double.NEGATIVE_INFINITY || levelDb < peakDb - CLEAR_DB;
            if (levelDb > heldDb + RIPPLE_DB && (levelDb > tiltedDb || !cameDown)) {
                peakDb = Math.max(peakDb, levelDb);
                floorDb[bin] = rises(bin) ? (floorDb[bin] + heldDb) / 2 : heldDb;
                return;
            }
            double seenDb = smoothDb(bin) + quiet.errorDb[bin] / 2;
            heldDb = tiltedDb < seenDb ? Math.min(tiltedDb, Math.max(heldDb, levelDb) + 1) : seenDb;
            peakDb = Double.NEGATIVE_INFINITY;
            last = bin;
        }

        /** As a share of the recorded range, in bins or across a gap in hertz. */
        private double distance(int from, int to) {
            double hertz = Math.abs(centreHz(to) - centreHz(from)) / (grid.highHz() - grid.lowHz());
            return Math.max(hertz, Math.abs(to - from) / (double) grid.size());
        }

        private double centreHz(int bin) {
            Zones zones = hops.get(hopOf[bin]);
            return zones.hop.centreHz(bin - zones.all.first);
        }
    }
}
