package fallow.measurement;

import fallow.input.BadInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The frequencies of a slot's levels: those of each hop in turn, from the lowest hop up. Hops may overlap. */
final class Grid {
    /** The levels from {@code first} up to, but without, {@code end}. */
    record Run(int first, int end) {}

    private final List<Hop> hops;
    private final double[] lowsHz;
    private final int[] offsets;
    private final double highHz;
    private final double widestHopHz;
    private final double widestStepHz;

    Grid(Collection<Hop> unsorted) {
        this.hops =
                unsorted.stream().sorted(Comparator.comparingDouble(Hop::lowHz)).toList();
        this.lowsHz = hops.stream().mapToDouble(Hop::lowHz).toArray();
        this.offsets = new int[hops.size() + 1];
        for (int hop = 0; hop < hops.size(); hop++) {
            offsets[hop + 1] = offsets[hop] + hops.get(hop).bins();
        }
        this.highHz = hops.stream().mapToDouble(Hop::highHz).max().orElseThrow();
        this.widestStepHz = hops.stream().mapToDouble(Hop::stepHz).max().orElseThrow();
        this.widestHopHz = hops.stream()
                .mapToDouble(hop -> hop.bins() * hop.stepHz())
                .max()
                .orElseThrow();
    }

    List<Hop> hops() {
        return hops;
    }

    /** The hop that starts at a frequency, or a negative number. */
    int indexOf(double lowHz) {
        return Arrays.binarySearch(lowsHz, lowHz);
    }

    int offset(int hop) {
        return offsets[hop];
    }

    /** The levels in a slot. */
    int size() {
        return offsets[hops.size()];
    }

    double lowHz() {
        return lowsHz[0];
    }

    double highHz() {
        return highHz;
    }

    double stepHz() {
        return widestStepHz;
    }

    /** The different frequencies, to the hertz. Bins that overlapping hops share count once. */
    int distinctBins() {
        if (widestStepHz < 2 || hops.size() == 1) {
            return size();
        }
        var frequencies = new long[size()];
        for (int index = 0; index < hops.size(); index++) {
            Hop hop = hops.get(index);
            for (int bin = 0; bin < hop.bins(); bin++) {
                frequencies[offsets[index] + bin] = Math.round(hop.lowHz() + bin * hop.stepHz());
            }
        }
        Arrays.sort(frequencies);
        return (int) IntStream.range(0, size())
                .filter(i -> i == 0 || frequencies[i] != frequencies[i - 1])
                .count();
    }

    /** The bins whose middles lie from {@code fromHz} up to, but without, {@code toHz}. */
    List<Run> within(double fromHz, double toHz) {
        List<Run> runs = new ArrayList<>();
        for (int index = firstHopFrom(fromHz - widestHopHz); index < hops.size() && lowsHz[index] < toHz; index++) {
            int first = offsets[index] + binsBelow(hops.get(index), fromHz);
            int end = offsets[index] + binsBelow(hops.get(index), toHz);
            if (first < end && !runs.isEmpty() && runs.get(runs.size() - 1).end() == first) {
                runs.set(runs.size() - 1, new Run(runs.get(runs.size() - 1).first(), end));
            } else if (first < end) {
                runs.add(new Run(first, end));
            }
        }
        return runs;
    }

    /** Refuses a range of which more than a bin or two was never recorded, since nothing says that part is idle. */
    void requireCovered(double fromHz, double toHz) {
        double slackHz = 2 * widestStepHz;
        double coveredToHz = fromHz;
        double nextHz = toHz;
        for (int index = firstHopFrom(fromHz - widestHopHz); index < hops.size(); index++) {
            if (lowsHz[index] > coveredToHz + slackHz) {
                nextHz = Math.min(toHz, lowsHz[index]);
                break;
            }
            coveredToHz = Math.max(coveredToHz, hops.get(index).highHz());
        }
        if (nextHz > coveredToHz + slackHz) {
            throw new BadInputException("nothing was recorded from " + ChannelPlan.frequency(coveredToHz) + " to "
                    + ChannelPlan.frequency(nextHz));
        }
    }

    private int firstHopFrom(double hz) {
        int found = indexOf(hz);
        return found < 0 ? -found - 1 : found;
    }

    private static int binsBelow(Hop hop, double hz) {
        return (int) Math.max(0, Math.min(hop.bins(), Math.ceil((hz - hop.lowHz()) / hop.stepHz() - 0.5)));
    }
}
