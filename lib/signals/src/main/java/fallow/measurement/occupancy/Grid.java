package fallow.measurement.occupancy;

import fallow.input.BadInputException;
import fallow.measurement.file.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The frequencies of a slot's levels: those of each hop in turn, from the lowest hop up. Hops may overlap. */
public final class Grid {
    /** The levels from {@code first} up to, but without, {@code end}. */
    public record Run(int first, int end) {}

    private final List<Hop> hops;
    private final double[] lowsHz;
    private final int[] offsets;
    private final double highHz;
    private final double widestHopHz;
    private final double widestStepHz;

    public Grid(Collection<Hop> unsorted) {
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
                .mapToDouble(hop -> hop.highHz() - hop.lowHz())
                .max()
                .orElseThrow();
    }

    public List<Hop> hops() {
        return hops;
    }

    /** The first hop that starts at a frequency, or a negative number. */
    public int indexOf(double lowHz) {
        int found = Arrays.binarySearch(lowsHz, lowHz);
        while (found > 0 && lowsHz[found - 1] == lowHz) {
            found--;
        }
        return found;
    }

    public int offset(int hop) {
        return offsets[hop];
    }

    /** The levels in a slot. */
    public int size() {
        return offsets[hops.size()];
    }

    /** As the file states it. */
    public double lowHz() {
        return lowsHz[0];
    }

    public double highHz() {
        return highHz;
    }

    /** Where the lowest bin begins. */
    public double lowEdgeHz() {
        return hops.get(0).edgeHz(0);
    }

    public double highEdgeHz() {
        return hops.stream().mapToDouble(hop -> hop.edgeHz(hop.bins())).max().orElseThrow();
    }

    public double stepHz() {
        return widestStepHz;
    }

    /** The different frequencies, to the hertz. Bins that overlapping hops share count once. */
    public int distinctBins() {
        if (widestStepHz < 2 || hops.size() == 1) {
            return size();
        }
        var frequencies = new long[size()];
        for (int index = 0; index < hops.size(); index++) {
            Hop hop = hops.get(index);
            for (int bin = 0; bin < hop.bins(); bin++) {
                frequencies[offsets[index] + bin] = Math.round(hop.centreHz(bin));
            }
        }
        Arrays.sort(frequencies);
        return (int) IntStream.range(0, size())
                .filter(i -> i == 0 || frequencies[i] != frequencies[i - 1])
                .count();
    }

    /** The bins whose centres lie from {@code fromHz} up to, but without, {@code toHz}. */
    public List<Run> within(double fromHz, double toHz) {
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
            throw new BadInputException(
                    "nothing was recorded from " + Words.frequency(coveredToHz) + " to " + Words.frequency(nextHz));
        }
    }

    private int firstHopFrom(double hz) {
        int found = indexOf(hz);
        return found < 0 ? -found - 1 : found;
    }

    private static int binsBelow(Hop hop, double hz) {
        // A centre on a channel's edge belongs to the channel above, however the two were rounded.
        return (int) Math.max(0, Math.min(hop.bins(), Math.ceil((hz - hop.centreHz(0)) / hop.stepHz() - 1e-3)));
    }
}
