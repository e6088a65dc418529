package fallow.measurement.occupancy;

import fallow.radio.Decibels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Tells a receiver's floor from the signals that never stop. Through the middles of the hops a floor changes only
 * gently. Towards a hop's edges it may fall as it likes, and at the centre it may have a spike. Any other rise of the
 * quiet level is a signal, with the floor passing beneath it.
 */
final class FloorShape {
    /** So far below a hop's middle is behind the receiver's filter, where nothing is heard but leakage. */
    static final double STOPBAND_DB = 30;

    /** A floor may ripple by this much. */
    private static final double RIPPLE_DB = 3;

    /** A rise of this much is no ripple. One in between is in doubt, unless it is narrow. */
    private static final double CLEAR_DB = 6;

    /** The most that a floor climbs, over the whole recorded range. */
    private static final double TILT_DB = 16;

    private static final double MIDDLE_SHARE = 0.4;
    private static final double SPIKE_SHARE = 0.012;
    private static final double NARROW_SHARE = 0.1;

    /** A spike is a constant seen through the FFT's window, which spreads it over one bin on each side. */
    private static final int SPIKE_REACH = 1;

    private static final double SPIKE_SHAPE_DB = 1.5;

    private static final int MAX_SHELVES = 8;

    /** So many hops show what belongs to the receiver, since each has it. */
    private static final int SEVERAL_HOPS = 3;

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

    private record Zones(Hop hop, Span all, Span middle, Span spike, int centre) {}

    private enum Peak {
        SPIKE,
        SIGNAL,
        EITHER
    }

    final double[] floorDb;

    /** The bins that count as a signal above {@link #floorDb}, but could be floor. */
    final boolean[] doubtful;

    private final Grid grid;
    private final QuietLevels quiet;
    private final List<Zones> hops;
    private final int[] hopOf;

    /** The floor beneath each bin that rises above it, and otherwise NaN. */
    private final double[] beneathDb;

    /** The hops that show whether there is a spike, since no signal covers their centre from the side. */
    private final List<Zones> witnesses;

    /** How far each bin of a spike's zone rises in most of them. */
    private final double[] usualSpikeDb;

    /** Whether the window is known to be Hann's, and so the shape of a spike. */
    private final boolean hann;

    private final boolean trafficAtFloor;
    private boolean spiked;

    FloorShape(Grid grid, QuietLevels quiet, Slots source) {
        this.hann = source.leakBins() > 0 && !source.real();
        this.grid = grid;
        this.quiet = quiet;
        this.floorDb = quiet.levelDb.clone();
        this.doubtful = new boolean[grid.size()];
        this.beneathDb = new double[grid.size()];
        this.hopOf = new int[grid.size()];
        this.hops = IntStream.range(0, grid.hops().size())
                .mapToObj(hop -> source.real() ? audioZones() : zones(hop))
                .toList();
        for (int hop = 0; hop < hops.size(); hop++) {
            Arrays.fill(hopOf, hops.get(hop).all.first, hops.get(hop).all.end, hop);
        }
        var band = new Span(0, grid.size());
        List<Span> rises = findRises(band);
        this.witnesses = hops.stream().filter(this::showsSpike).toList();
        this.usualSpikeDb = usualSpikeDb();
        this.trafficAtFloor = band.bins().anyMatch(bin -> quiet.active[bin] && !rises(bin));
        rises.forEach(rise -> judge(rise, 0));
        for (Zones hop : hops) {
            double leastDb = middleDb(hop, 0.5) - STOPBAND_DB;
            hop.all.bins().filter(bin -> floorDb[bin] < leastDb).forEach(bin -> floorDb[bin] = leastDb);
        }
    }

    /** Whether a steady peak at the hops' centres was taken as part of the floor. */
    boolean spiked() {
        return spiked;
    }

    /** The spikes, and where the filter has fallen off, unless a signal covers them. */
    int[] receiversOwnBins() {
        return hops.stream()
                .flatMapToInt(hop -> {
                    double shelfDb = middleDb(hop, 0) - CLEAR_DB;
                    return hop.all.bins().filter(bin -> hop.spike.has(bin) || floorDb[bin] < shelfDb);
                })
                .filter(bin -> floorDb[bin] >= quiet.levelDb[bin])
                .toArray();
    }

    /**
     * Whether traffic comes down to the floor somewhere. Nothing else shows that it is noise: the lowest of several
     * steady levels may be the weakest station. Traffic at a lone hop's edge says nothing of a middle far above it.
     */
    boolean isNoise() {
        return hops.stream().anyMatch(hop -> {
            double shelfDb = hops.size() >= SEVERAL_HOPS ? Double.NEGATIVE_INFINITY : middleDb(hop, 0) - CLEAR_DB;
            return hop.all
                    .bins()
                    .anyMatch(bin ->
                            quiet.active[bin] && floorDb[bin] >= Math.max(shelfDb, quiet.levelDb[bin] - RIPPLE_DB));
        });
    }

    private Zones zones(int index) {
        Hop hop = grid.hops().get(index);
        var all = new Span(grid.offset(index), grid.offset(index + 1));
        int centre = all.first + hop.bins() / 2;
        int reach = (int) Math.max(1, Math.round(SPIKE_SHARE * hop.bins()));
        Span spike = hop.bins() < 8 ? new Span(0, 0) : new Span(centre - reach, centre + reach + 1);
        return new Zones(hop, all, middleOf(all), spike, centre);
    }

    /** Real samples have their spike at 0 Hz, and their passband wherever they are loudest. */
    private Zones audioZones() {
        var all = new Span(0, grid.size());
        double loudDb = Noise.quantile(quiet.levelDb, 0.92) - 2 * CLEAR_DB;
        int[] loud = all.bins().filter(bin -> smoothDb(bin) >= loudDb).toArray();
        Span passband = loud.length == 0 ? all : new Span(loud[0], loud[loud.length - 1] + 1);
        return new Zones(grid.hops().get(0), all, middleOf(passband), new Span(0, 3), 0);
    }

    /** Of few bins it is all but the outermost, so that some are left beside the spike. */
    private static Span middleOf(Span span) {
        int side = Math.min((int) (span.size() * (1 - MIDDLE_SHARE) / 2), Math.max(0, (span.size() - 6) / 2));
        return new Span(span.first + side, span.end - side);
    }

    /** Sets {@link #beneathDb} in a span as if it were the whole band, and gives the runs of bins that rise. */
    private List<Span> findRises(Span span) {
        Arrays.fill(beneathDb, span.first, span.end, Double.NaN);
        List<Zones> touched = hops.subList(hopOf[span.first], hopOf[span.end - 1] + 1);
        int[] middles = touched.stream()
                .flatMapToInt(this::middleBins)
                .filter(span::has)
                .toArray();
        var upwards = new Walk();
        var downwards = new Walk();
        for (int i = 0; i < middles.length; i++) {
            upwards.step(middles[i]);
            downwards.step(middles[middles.length - 1 - i]);
        }
        for (Zones hop : touched) {
            int[] own = middleBins(hop).filter(span::has).toArray();
            if (own.length > 0) {
                walk(own[0], hop.all.first - 1, span::has);
                walk(own[own.length - 1], hop.all.end, span::has);
                IntStream.of(own)
                        .filter(bin -> bin < hop.spike.first)
                        .max()
                        .ifPresent(from -> walk(from, hop.spike.end, bin -> span.has(bin) && hop.spike.has(bin)));
            }
        }
        List<Span> runs = new ArrayList<>();
        for (int first = span.first, end = first; first < span.end; first = ++end) {
            while (end < span.end && rises(end)) {
                end++;
            }
            if (first < end) {
                runs.add(new Span(first, end));
            }
        }
        return runs;
    }

    /** Without the centre, which may have a notch. */
    private IntStream middleBins(Zones hop) {
        return hop.middle.bins().filter(bin -> !hop.spike.has(bin) && !Double.isNaN(quiet.levelDb[bin]));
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

    /** Decides whether a rise is the spike, a higher shelf of the floor, a signal, or in doubt. */
    private void judge(Span rise, int shelves) {
        Zones first = hops.get(hopOf[rise.first]);
        Zones last = hops.get(hopOf[rise.end - 1]);
        double activeShare = share(rise, bin -> quiet.active[bin]);
        boolean clear = share(rise, bin -> riseDb(bin) > CLEAR_DB) >= 1.0 / 3;
        boolean central = first.spike.has(rise.first) && first.spike.has(rise.end - 1);
        Peak peak = central ? judgePeak(rise, first, activeShare >= 0.5) : Peak.SIGNAL;
        if (peak == Peak.SPIKE) {
            spiked = true;
            return;
        }
        // A filter's passband is even about the centre, and a hop with a gain of its own rises as a whole.
        int unevenness = Math.abs((rise.first - first.all.first) - (last.all.end - rise.end));
        boolean even =
                rise.has(first.centre) && unevenness <= 1 + NARROW_SHARE * Math.min(rise.size(), first.all.size());
        boolean passband = even && hops.size() == 1 && !central;
        boolean wholeHops = hops.size() > 1
                && first.all.size() > 1
                && rise.first <= first.middle.first
                && rise.end >= last.middle.end;
        boolean moderate = share(rise, bin -> riseDb(bin) > 2 * CLEAR_DB) < 0.5;
        boolean receivers = (passband && !trafficAtFloor) || (wholeHops && even && moderate);
        if (shelves < MAX_SHELVES && ((receivers && activeShare > 0) || (!clear && activeShare >= 0.5))) {
            // Traffic comes and goes above it, so it is floor, on which other signals may stand.
            findRises(rise).forEach(inner -> judge(inner, shelves + 1));
            return;
        }
        boolean narrow = rise.size() < NARROW_SHARE * grid.size() && !wholeHops;
        boolean mayBeFloor = peak == Peak.EITHER
                || (passband && activeShare > 0)
                || ((passband || 2 * rise.size() > grid.size()) && !trafficAtFloor);
        boolean settled = (clear || narrow) && !mayBeFloor;
        for (int bin = rise.first; bin < rise.end; bin++) {
            if (isSpikeBeside(rise, bin)) {
                spiked = true;
            } else {
                floorDb[bin] = beneathDb[bin];
                // Where a signal ends about the centre, that bin may be a spike of the same height.
                Zones hop = hops.get(hopOf[bin]);
                boolean endsHere = hop.spike.has(rise.first) != hop.spike.has(rise.end - 1);
                doubtful[bin] = !settled || (endsHere && bin == hop.centre && witnesses.isEmpty());
            }
        }
    }

    /** A rise about a hop's centre is judged by the other hops if there are any, and otherwise by its shape. */
    private Peak judgePeak(Span rise, Zones hop, boolean underTraffic) {
        if (witnesses.size() > 1) {
            double excessDb = rise.bins()
                    .mapToDouble(bin -> riseDb(bin) - usualSpikeDb(bin))
                    .max()
                    .orElseThrow();
            boolean usual = rise.bins().anyMatch(bin -> usualSpikeDb(bin) > 0);
            if (!usual || excessDb > 2 * CLEAR_DB) {
                return Peak.SIGNAL;
            }
            return excessDb <= CLEAR_DB || underTraffic ? Peak.SPIKE : Peak.EITHER;
        }
        double topDb = rise.bins().mapToDouble(this::riseDb).max().orElseThrow();
        double skirtDb = rise.bins()
                .filter(bin -> Math.abs(bin - hop.centre) > SPIKE_REACH)
                .mapToDouble(this::riseDb)
                .max()
                .orElse(0);
        if (skirtDb > topDb - RIPPLE_DB || !rise.has(hop.centre)) {
            return Peak.SIGNAL;
        } else if (riseDb(hop.centre) < topDb - RIPPLE_DB) {
            return Peak.EITHER;
        }
        // Traffic that is weaker than the spike makes it waver too, but shows beside it.
        boolean steady = rise.bins().noneMatch(bin -> quiet.fading[bin])
                || quiet.active[Math.max(0, rise.first - 1)]
                || quiet.active[rise.end];
        return underTraffic || (steady && skirtDb <= CLEAR_DB && (!hann || isConstant(hop.centre)))
                ? Peak.SPIKE
                : Peak.EITHER;
    }

    /** A constant leaves a quarter of its power in each neighbour. A carrier that is modulated or off tune does not. */
    private boolean isConstant(int centre) {
        double sideDb = Decibels.fromLinear(1 + (Levels.power((float) riseDb(centre)) - 1) / 4);
        return IntStream.of(centre - 1, centre + 1)
                .allMatch(bin -> Math.abs(Math.max(RIPPLE_DB, riseDb(bin)) - Math.max(RIPPLE_DB, sideDb))
                        < SPIKE_SHAPE_DB + quiet.errorDb[bin]);
    }

    /** A signal that ends at the centre runs into the spike, which the other hops have too, or whose level is another. */
    private boolean isSpikeBeside(Span rise, int bin) {
        Zones hop = hops.get(hopOf[bin]);
        boolean fromBelow = rise.first < hop.spike.first;
        boolean fromAbove = rise.end > hop.spike.end;
        if (!hop.spike.has(bin) || (fromBelow && fromAbove)) {
            return false;
        } else if (witnesses.size() > 1 || (witnesses.size() == 1 && !witnesses.contains(hop))) {
            return usualSpikeDb(bin) > 0 && riseDb(bin) <= usualSpikeDb(bin) + CLEAR_DB;
        } else if (!fromBelow && !fromAbove) {
            return false;
        }
        double signalDb = quiet.levelDb[fromBelow ? hop.spike.first - 1 : hop.spike.end];
        var sinceCentre = fromBelow ? new Span(hop.centre, bin + 1) : new Span(bin, hop.centre + 1);
        return rises(hop.centre)
                && quiet.levelDb[bin] < quiet.levelDb[hop.centre] + 1
                && sinceCentre.bins().anyMatch(other -> Math.abs(quiet.levelDb[other] - signalDb) > 1);
    }

    private boolean showsSpike(Zones hop) {
        return hop.spike.first > 0 && (!rises(hop.centre) || (!rises(hop.spike.first - 1) && !rises(hop.spike.end)));
    }

    private double[] usualSpikeDb() {
        int bins = witnesses.stream().mapToInt(hop -> hop.spike.size()).min().orElse(0);
        return IntStream.range(0, bins)
                .mapToDouble(offset -> witnesses.stream()
                        .mapToDouble(hop -> riseDb(hop.centre - bins / 2 + offset))
                        .sorted()
                        .toArray()[(witnesses.size() - 1) / 2])
                .toArray();
    }

    private double usualSpikeDb(int bin) {
        int offset = bin - hops.get(hopOf[bin]).centre + usualSpikeDb.length / 2;
        return offset >= 0 && offset < usualSpikeDb.length ? usualSpikeDb[offset] : 0;
    }

    private double riseDb(int bin) {
        return rises(bin) ? quiet.levelDb[bin] - beneathDb[bin] : 0;
    }

    private static double share(Span span, IntPredicate test) {
        return (double) span.bins().filter(test).count() / span.size();
    }

    private boolean rises(int bin) {
        return !Double.isNaN(beneathDb[bin]);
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
            heldDb = rises(bin) ? beneathDb[bin] : Math.min(smoothDb(bin), quiet.levelDb[bin] + 1);
            peakDb = rises(bin) ? quiet.levelDb[bin] : Double.NEGATIVE_INFINITY;
            last = bin;
        }

        void step(int bin) {
            double levelDb = quiet.levelDb[bin] - quiet.errorDb[bin];
            double tiltedDb = heldDb + TILT_DB * distance(last, bin);
            // A signal has ended only if the level has come down from it.
            boolean cameDown = peakDb == Double.NEGATIVE_INFINITY || levelDb < peakDb - CLEAR_DB;
            if (levelDb > heldDb + RIPPLE_DB && (levelDb > tiltedDb || !cameDown)) {
                peakDb = Math.max(peakDb, levelDb);
                beneathDb[bin] = rises(bin) ? (beneathDb[bin] + heldDb) / 2 : heldDb;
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
