package fallow.measurement;

import fallow.measurement.occupancy.Grid;
import fallow.measurement.occupancy.Hop;
import fallow.measurement.occupancy.Slots;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.distribution.AhrensDieterMarsagliaTsangGammaSampler;
import org.apache.commons.rng.sampling.distribution.ContinuousSampler;

/** A sweeping receiver with the flaws of real ones, and a known truth. Bin b covers from b to b + 1 Hz. */
final class Receiver {
    /** On the bins from {@code first} up to {@code end}. A carrier has a steady power, and any other varies as noise does. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Signal(int first, int end, double snrDb, boolean carrier, boolean[] on) {}

    final RandomGenerator random;
    final int hops;
    final int hopBins;
    final int slots;
    final List<Signal> signals = new ArrayList<>();
    int averaged = 100;
    double tiltDb;
    double rollOffDb;
    double rollOffPower = 4;
    double spikeDb;
    double missingShare;

    /** Each slot of a signal is louder by up to this. */
    double fadingDb;

    IntToDoubleFunction hopGainDb = hop -> 0;
    IntToDoubleFunction gainDb = slot -> 0;

    Receiver(RandomGenerator random, int hops, int hopBins, int slots) {
        this.random = random;
        this.hops = hops;
        this.hopBins = hopBins;
        this.slots = slots;
    }

    int bins() {
        return hops * hopBins;
    }

    /** A Markov chain that is on for a share of the slots, and forgets its state within about {@code memory} of them. */
    Receiver send(int first, int end, double snrDb, double duty, double memory, boolean carrier) {
        var on = new boolean[slots];
        for (int slot = 0; slot < slots; slot++) {
            on[slot] = (slot == 0 || random.nextDouble() < 1 / memory) ? random.nextDouble() < duty : on[slot - 1];
        }
        signals.add(new Signal(first, end, snrDb, carrier, on));
        return this;
    }

    Receiver send(int first, int end, double snrDb, double duty) {
        return send(first, end, snrDb, duty, 2, false);
    }

    double dutyCycle(ChannelPlan.Channel channel) {
        List<Signal> inside = signals.stream()
                .filter(signal -> signal.first + 0.5 < channel.highHz() && signal.end - 0.5 >= channel.lowHz())
                .toList();
        return IntStream.range(0, slots)
                        .filter(slot -> inside.stream().anyMatch(signal -> signal.on[slot]))
                        .count()
                / (double) slots;
    }

    /** The largest error of a channel's duty cycle. */
    double error(ChannelPlan plan, Occupancy found) {
        return IntStream.range(0, found.channels())
                .mapToDouble(at ->
                        Math.abs(found.dutyCycle(at) - dutyCycle(plan.channels().get(at))))
                .max()
                .orElseThrow();
    }

    Spectrogram record() {
        ContinuousSampler noise = AhrensDieterMarsagliaTsangGammaSampler.of(random::nextLong, averaged, 1.0 / averaged);
        double[] responseDb =
                IntStream.range(0, bins()).mapToDouble(this::responseDb).toArray();
        List<float[]> rows = new ArrayList<>();
        for (int slot = 0; slot < slots; slot++) {
            var varying = new double[bins()];
            var steady = new double[bins()];
            for (Signal signal : signals) {
                double power = signal.on[slot] ? Math.pow(10, (signal.snrDb + fadingDb * random.nextDouble()) / 10) : 0;
                for (int bin = signal.first; bin < signal.end; bin++) {
                    (signal.carrier ? steady : varying)[bin] += power;
                }
            }
            var row = new float[bins()];
            for (int bin = 0; bin < row.length; bin++) {
                int fromCentre = Math.abs(bin % hopBins - hopBins / 2);
                double spike = spikeDb == 0 || fromCentre > hopBins / 64 || fromCentre > 1
                        ? 0
                        : Math.pow(10, spikeDb / 10) / (1 + 3 * fromCentre);
                double power = (1 + varying[bin]) * noise.sample() + steady[bin] + spike;
                row[bin] = (float) (10 * Math.log10(power) + responseDb[bin] + gainDb.applyAsDouble(slot));
                row[bin] = missingShare > 0 && random.nextDouble() < missingShare ? Float.NaN : row[bin];
            }
            rows.add(row);
        }
        var grid = new Grid(IntStream.range(0, hops)
                .mapToObj(hop -> new Hop(hop * hopBins, (hop + 1) * hopBins, hopBins, 0.5))
                .toList());
        return Spectrogram.survey(Format.SWEEP_TEXT, new Slots() {
            @Override
            public List<Path> files() {
                return List.of(Path.of("synthetic"));
            }

            @Override
            public Grid grid() {
                return grid;
            }

            @Override
            public Reading read(Consumer<float[]> each) {
                rows.forEach(each);
                return new Reading(grid, "", OptionalDouble.empty(), List.of());
            }
        });
    }

    double responseDb(int bin) {
        double towardsEdge = Math.abs(2.0 * (bin % hopBins) / hopBins - 1);
        return -60
                + tiltDb * bin / bins()
                - rollOffDb * Math.pow(towardsEdge, rollOffPower)
                + hopGainDb.applyAsDouble(bin / hopBins);
    }

    @Override
    public String toString() {
        return "%d hops of %d bins, %d slots, %d averaged, tilt %.0f, roll-off %.0f, spike %.0f, gain %.0f"
                .formatted(
                        hops,
                        hopBins,
                        slots,
                        averaged,
                        tiltDb,
                        rollOffDb,
                        spikeDb,
                        IntStream.range(0, slots)
                                .mapToDouble(gainDb)
                                .reduce(0, (a, b) -> Math.abs(b) > Math.abs(a) ? b : a));
    }
}
