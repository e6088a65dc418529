package fallow.measurement.sweep;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.measurement.file.Source;
import fallow.measurement.occupancy.Grid;
import fallow.measurement.occupancy.Hop;
import fallow.measurement.occupancy.Levels;
import fallow.measurement.occupancy.Slots;
import fallow.measurement.text.Head;
import fallow.radio.Decibels;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A sweep file's hops, put together into sweeps. A sweep ends when a hop repeats, whatever the times say. */
public final class Sweeps implements Slots {
    public static final int MAX_HOPS = 100_000;

    /** Past this many levels absent from sweeps, and ten for each that is present, the lines are not in sweeps. */
    static final long MAX_ABSENT_LEVELS = 1 << 24;

    private static final int LOOK_BYTES = 1024;
    private static final int LOOK_VALUES = 4096;

    /** Enough to see the order of hops come round twice, even if the first is in two ranges. */
    private static final int LOOK_STARTS = 5;

    private final Path file;
    private final HopReader.Opener opener;
    private final Grid grid;
    private final boolean linear;

    private Sweeps(Path file, HopReader.Opener opener, Grid grid, boolean linear) {
        this.file = file;
        this.opener = opener;
        this.grid = grid;
        this.linear = linear;
    }

    /** Whether a file that starts so is soapy_power's or hackrf_sweep's binary output. */
    public static boolean isBinary(String start) {
        return start.startsWith(BinaryHops.SOAPY_MAGIC)
                || BinaryHops.isHackrf(start.getBytes(StandardCharsets.ISO_8859_1));
    }

    public static boolean isText(Path file) {
        return opener(file).isPresent() || LevelTable.layoutOf(file).isPresent();
    }

    /** The units are those that a table of levels does not state, or "". */
    public static Slots open(Path file, String units) {
        Optional<HopReader.Opener> opener = opener(file);
        if (opener.isPresent() && !units.isEmpty()) {
            throw new BadInputException("its format fixes its units; give none").within(file);
        }
        return opener.isPresent() ? open(file, opener.get()) : LevelTable.open(file, units);
    }

    /** Takes the grid from the first sweeps. A reading tells if later ones have more hops. */
    private static Sweeps open(Path file, HopReader.Opener opener) {
        return Source.peek(file, input -> {
            HopReader reader = opener.open(input);
            List<Hop> order = new ArrayList<>();
            List<Float> values = new ArrayList<>();
            var hops = new HopSet(List.of());
            for (int starts = 0; starts < LOOK_STARTS && order.size() <= 2 * MAX_HOPS && reader.next(); ) {
                hops.add(reader);
                order.add(reader.hop);
                starts += reader.hop.lowHz() == order.get(0).lowHz() ? 1 : 0;
                for (int bin = 0; bin < reader.hop.bins() && values.size() < LOOK_VALUES; bin++) {
                    values.add(reader.values[bin]);
                }
            }
            if (order.isEmpty()) {
                throw new BadInputException("it has no sweeps");
            }
            List<Hop> sweep = cycle(order)
                    .filter(cycle -> cycle.stream().mapToLong(Hop::bins).sum() <= Hop.MAX_BINS)
                    .orElse(hops.all);
            return new Sweeps(file, opener, new Grid(sweep), arePowers(values));
        });
    }

    @Override
    public List<Path> files() {
        return List.of(file);
    }

    @Override
    public Grid grid() {
        return grid;
    }

    @Override
    public Slots on(Grid wider) {
        return new Sweeps(file, opener, wider, linear);
    }

    @Override
    public Reading read(Consumer<float[]> slots) {
        return Source.stream(file, input -> new Pass(opener.open(input), slots).run());
    }

    private static Optional<HopReader.Opener> opener(Path file) {
        String start = Source.start(file, LOOK_BYTES);
        if (isBinary(start)) {
            return Optional.of(input -> new BinaryHops(input, start.startsWith(BinaryHops.SOAPY_MAGIC)));
        } else if (start.contains(FftwHops.HEADING)) {
            return Optional.of(FftwHops::new);
        }
        return SweepLayout.of(Head.of(file)).map(layout -> input -> new TextHops(input, layout));
    }

    /** The hops that come round in the same order. Where ranges overlap, one sweep has a hop twice. */
    private static Optional<List<Hop>> cycle(List<Hop> order) {
        return IntStream.rangeClosed(1, order.size() / 2)
                .filter(length -> order.subList(length, order.size()).equals(order.subList(0, order.size() - length)))
                .mapToObj(length -> order.subList(0, length))
                .findFirst();
    }

    /** Linear powers are never negative. rtl_power prints five digits of them, soapy_power's are tiny, and dB come in hundredths. */
    private static boolean arePowers(List<Float> values) {
        if (values.stream().anyMatch(value -> value < 0)) {
            return false;
        }
        List<BigDecimal> written = values.stream()
                .filter(Float::isFinite)
                .map(value -> new BigDecimal(value.toString()).stripTrailingZeros())
                .toList();
        long likeDb = written.stream()
                .filter(value -> value.scale() <= 2 && value.doubleValue() < 200)
                .count();
        return 2 * likeDb < written.size()
                && written.stream().allMatch(value -> value.precision() <= 5 || value.doubleValue() < 0.1);
    }

    /** The hops met so far, within the limits on a sweep's size. */
    private static final class HopSet {
        private final Map<Double, Hop> byLowHz = new HashMap<>();
        private final List<Hop> all;
        private int bins;

        HopSet(List<Hop> known) {
            known.forEach(hop -> byLowHz.put(hop.lowHz(), hop));
            all = new ArrayList<>(known);
            bins = known.stream().mapToInt(Hop::bins).sum();
        }

        void add(HopReader reader) {
            if (byLowHz.putIfAbsent(reader.hop.lowHz(), reader.hop) != null) {
                return;
            }
            all.add(reader.hop);
            bins += reader.hop.bins();
            if (all.size() > MAX_HOPS || bins > Hop.MAX_BINS) {
                throw reader.fault("a sweep may have at most " + MAX_HOPS + " hops and " + Hop.MAX_BINS
                        + " bins, and by here it has " + all.size() + " and " + bins);
            }
        }
    }

    private final class Pass {
        private final HopReader reader;
        private final Consumer<float[]> slots;
        private final HopSet met = new HopSet(grid.hops());
        private final SweepClock clock = new SweepClock();
        private final float[] levels = new float[grid.size()];
        private final boolean[] seen = new boolean[grid.hops().size()];
        private int hopsSeen;
        private int hopsSeenBefore;
        private long incomplete;
        private long present;
        private long absent;

        Pass(HopReader reader, Consumer<float[]> slots) {
            this.reader = reader;
            this.slots = slots;
        }

        Reading run() throws IOException {
            while (reader.next()) {
                int index = grid.indexOf(reader.hop.lowHz());
                if (index < 0) {
                    met.add(reader);
                } else {
                    place(unseen(index));
                }
            }
            List<String> notes = new ArrayList<>(reader.notes);
            if (hopsSeen < hopsSeenBefore) {
                notes.add("The last sweep is partial, with " + hopsSeen + " of " + seen.length
                        + " hops, and was left out.");
            } else {
                finishSweep();
            }
            if (incomplete > 0) {
                notes.add("Some hops are absent from " + incomplete + " of the sweeps; their bins count as missing.");
            }
            if (linear) {
                notes.add("The levels are linear powers, and were converted to dB.");
            }
            Grid found = met.all.size() == seen.length ? grid : new Grid(met.all);
            return new Reading(found, clock.start(), clock.sweepSeconds(), notes);
        }

        /** The first free place of a hop in this sweep. If it has none, the next sweep begins. */
        private int unseen(int first) {
            for (int index = first;
                    index < seen.length && grid.hops().get(index).lowHz() == reader.hop.lowHz();
                    index++) {
                if (!seen[index]) {
                    return index;
                }
            }
            finishSweep();
            return first;
        }

        private void place(int index) {
            Hop known = grid.hops().get(index);
            if (reader.hop.bins() != known.bins()
                    || Math.abs(reader.hop.highHz() - known.highHz()) > known.stepHz() / 2) {
                throw reader.fault("the hop at " + Require.plain(known.lowHz()) + " Hz had " + known.bins()
                        + " bins up to " + Require.plain(known.highHz())
                        + " Hz before; keep scans with different settings in different files");
            }
            if (hopsSeen++ == 0 && clock.wantsMore()) {
                clock.add(reader.time());
            }
            seen[index] = true;
            present += known.bins();
            float[] values = reader.values;
            for (int bin = 0; (linear || reader.extreme) && bin < known.bins(); bin++) {
                if (linear && values[bin] >= 0) {
                    values[bin] = values[bin] == 0 ? Float.NaN : (float) Decibels.fromLinear(values[bin]);
                } else if (Math.abs(values[bin]) >= Levels.LIMIT || (linear && values[bin] < 0)) {
                    throw reader.fault("level " + (bin + 1) + " is " + values[bin] + "; it must be "
                            + (linear ? "a linear power, as in the first sweep" : "a level in dB, or nan"));
                }
            }
            System.arraycopy(values, 0, levels, grid.offset(index), known.bins());
        }

        private void finishSweep() {
            for (int hop = 0; hop < seen.length; hop++) {
                if (!seen[hop]) {
                    Arrays.fill(levels, grid.offset(hop), grid.offset(hop + 1), Float.NaN);
                    absent += grid.offset(hop + 1) - grid.offset(hop);
                }
            }
            if (absent > MAX_ABSENT_LEVELS + 10 * present) {
                throw reader.fault("most sweeps up to here lack most hops; if the lines were sorted, sort them by"
                        + " time again, and keep scans of different bands in different files");
            }
            incomplete += hopsSeen < seen.length ? 1 : 0;
            slots.accept(levels);
            Arrays.fill(seen, false);
            hopsSeenBefore = hopsSeen;
            hopsSeen = 0;
        }
    }
}
