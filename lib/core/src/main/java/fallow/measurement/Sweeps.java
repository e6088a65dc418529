package fallow.measurement;

import fallow.input.BadInputException;
import fallow.input.Require;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A sweep file's hops, put together into sweeps. A sweep ends when a hop repeats, whatever the times say. */
record Sweeps(Path file, Format format, Source.Reading<InputStream, Hop.Reader> readers, Grid grid) implements Slots {
    static final int MAX_HOPS = 100_000;

    /** Past this many levels absent from sweeps, and ten for each that is present, the lines are not in sweeps. */
    private static final long MAX_ABSENT_LEVELS = 1 << 24;

    /** Takes the grid from the first sweep. A reading tells if later ones have more. */
    static Sweeps open(Path file, Format format) {
        Source.Reading<InputStream, Hop.Reader> readers = SoapyHops::new;
        if (format == Format.SWEEP_TEXT) {
            TextHops.Layout layout = TextHops.Layout.of(Head.of(file)).orElseThrow();
            readers = input -> new TextHops(input, layout);
        }
        return new Sweeps(file, format, readers, firstGrid(file, readers));
    }

    @Override
    public Slots on(Grid wider) {
        return new Sweeps(file, format, readers, wider);
    }

    @Override
    public Reading read(Consumer<float[]> slots) {
        return Source.stream(file, input -> new Pass(readers.from(input), grid, slots).run());
    }

    private static Grid firstGrid(Path file, Source.Reading<InputStream, Hop.Reader> readers) {
        return Source.peek(file, input -> {
            Hop.Reader reader = readers.from(input);
            var hops = new HopSet(List.of());
            for (boolean more = true; more; ) {
                more = reader.next() && hops.add(reader);
            }
            if (hops.byLowHz.isEmpty()) {
                throw new BadInputException("it has no sweeps");
            }
            return new Grid(hops.byLowHz.values());
        });
    }

    /** The hops met so far, within the limits on a sweep's size. */
    private static final class HopSet {
        private final Map<Double, Hop> byLowHz = new HashMap<>();
        private int bins;

        HopSet(List<Hop> known) {
            known.forEach(hop -> byLowHz.put(hop.lowHz(), hop));
            bins = known.stream().mapToInt(Hop::bins).sum();
        }

        /** Whether the reader's hop is new. */
        boolean add(Hop.Reader reader) {
            if (byLowHz.putIfAbsent(reader.hop().lowHz(), reader.hop()) != null) {
                return false;
            }
            bins += reader.hop().bins();
            if (byLowHz.size() > MAX_HOPS || bins > Spectrogram.MAX_BINS) {
                throw reader.fault("a sweep may have at most " + MAX_HOPS + " hops and " + Spectrogram.MAX_BINS
                        + " bins, and by here it has " + byLowHz.size() + " and " + bins);
            }
            return true;
        }
    }

    private static final class Pass {
        private final Hop.Reader reader;
        private final Grid grid;
        private final Consumer<float[]> slots;
        private final HopSet met;
        private final SweepClock clock = new SweepClock();
        private final float[] levels;
        private final boolean[] seen;
        private int hopsSeen;
        private int hopsSeenBefore;
        private long incomplete;
        private long present;
        private long absent;

        Pass(Hop.Reader reader, Grid grid, Consumer<float[]> slots) {
            this.reader = reader;
            this.grid = grid;
            this.slots = slots;
            this.met = new HopSet(grid.hops());
            this.levels = new float[grid.size()];
            this.seen = new boolean[grid.hops().size()];
        }

        Reading run() throws IOException {
            while (reader.next()) {
                int index = grid.indexOf(reader.hop().lowHz());
                if (index < 0) {
                    met.add(reader);
                } else {
                    place(index);
                }
            }
            List<String> notes = new ArrayList<>(reader.notes());
            if (hopsSeen < hopsSeenBefore) {
                notes.add("The last sweep is partial, with " + hopsSeen + " of " + seen.length
                        + " hops, and was left out.");
            } else {
                finishSweep();
            }
            if (incomplete > 0) {
                notes.add("Some hops are absent from " + incomplete + " of the sweeps; their bins count as missing.");
            }
            Grid found = met.byLowHz.size() == seen.length ? grid : new Grid(met.byLowHz.values());
            return new Reading(found, clock.start(), clock.sweepSeconds(), notes);
        }

        private void place(int index) {
            Hop known = grid.hops().get(index);
            if (reader.hop().bins() != known.bins()
                    || Math.abs(reader.hop().highHz() - known.highHz()) > known.stepHz() / 2) {
                throw reader.fault("the hop at " + Require.plain(known.lowHz()) + " Hz had " + known.bins()
                        + " bins up to " + Require.plain(known.highHz())
                        + " Hz before; keep scans with different settings in different files");
            }
            if (seen[index]) {
                finishSweep();
            }
            if (hopsSeen++ == 0 && clock.wantsMore()) {
                clock.add(reader.time());
            }
            seen[index] = true;
            present += known.bins();
            System.arraycopy(reader.levelsDb(), 0, levels, grid.offset(index), known.bins());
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
