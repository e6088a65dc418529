package fallow.measurement;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.measurement.Occupancy.State;
import java.util.List;
import java.util.stream.IntStream;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/**
 * An independent two-state Markov chain for each channel, by maximum likelihood: stayIdle = n(idle → idle) / n(idle →
 * either), and stayBusy likewise. Steps to or from a missing cell are not counted. Where no step from a state was seen,
 * the chain leaves that state at once if it is idle, and stays if the channel was never seen to stay idle either.
 */
public final class MarkovFit {
    /** With fewer, a probability's standard error is above 0.1. */
    private static final int FEWEST_STEPS = 25;

    private static final int LONGEST_RUN = 1000;
    private static final int FEWEST_RUNS = 5;

    private final Occupancy occupancy;
    private final double[] stayIdle;
    private final double[] stayBusy;

    private MarkovFit(Occupancy occupancy) {
        this.occupancy = occupancy;
        this.stayIdle = new double[occupancy.channels()];
        this.stayBusy = new double[occupancy.channels()];
        long mostSteps = 0;
        for (int channel = 0; channel < channels(); channel++) {
            Series now = occupancy.idleSeries(channel);
            Series before = now.lagged(1);
            long[] fromIdle = before.crossTable(true, before, now)[1];
            long[] fromBusy = before.crossTable(false, before, now)[0];
            stayIdle[channel] = share(fromIdle[1], fromIdle[0], 0);
            stayBusy[channel] = share(fromBusy[0], fromBusy[1], fromIdle[1] == 0 ? 1 : 0);
            mostSteps = Math.max(mostSteps, fromIdle[0] + fromIdle[1] + fromBusy[0] + fromBusy[1]);
        }
        if (mostSteps < FEWEST_STEPS) {
            throw new BadInputException("too few slots for a fit: it needs " + FEWEST_STEPS
                    + " steps from one measured slot to the next, and the recording has " + mostSteps);
        }
    }

    public static MarkovFit of(Occupancy occupancy) {
        return new MarkovFit(occupancy);
    }

    public Occupancy occupancy() {
        return occupancy;
    }

    public int channels() {
        return stayIdle.length;
    }

    /** P(idle in the next slot | idle now). */
    public double stayIdle(int channel) {
        return stayIdle[channel];
    }

    /** P(busy in the next slot | busy now). */
    public double stayBusy(int channel) {
        return stayBusy[channel];
    }

    public Table table() {
        return Table.create(
                "Fitted Markov chains",
                StringColumn.create("channel", occupancy.channelNames()),
                DoubleColumn.create("stayIdle", stayIdle.clone()),
                DoubleColumn.create("stayBusy", stayBusy.clone()));
    }

    /** Tests each channel for what the chains leave out. */
    public MarkovCheck check() {
        return MarkovCheck.of(occupancy);
    }

    /**
     * The share of a channel's idle or busy runs that last at least so many slots: as {@code recorded} (Kaplan–Meier, so
     * a run cut by a missing cell counts for as long as it was seen), and as {@code fitted}, stay^(slots − 1).
     */
    public Table runLengths(int channel, State state) {
        Require.between("channel", channel, 0, channels() - 1);
        if (state == State.MISSING) {
            throw Require.refusal("state", state, "IDLE or BUSY");
        }
        var reached = new int[LONGEST_RUN + 1];
        var ended = new int[LONGEST_RUN + 1];
        int length = 0;
        for (int slot = 1; slot < occupancy.slots(); slot++) {
            List<State> step = List.of(occupancy.state(slot - 1, channel), occupancy.state(slot, channel));
            if (step.contains(State.MISSING) || length > LONGEST_RUN) {
                length = 0;
            } else if (length > 0) {
                reached[length]++;
                ended[length] += step.get(1) == state ? 0 : 1;
                length = step.get(1) == state ? length + 1 : 0;
            } else if (step.get(0) != state && step.get(1) == state) {
                length = 1;
            }
        }
        var recorded = DoubleColumn.create("recorded").append(1);
        for (int slots = 1; slots <= LONGEST_RUN && reached[slots] >= FEWEST_RUNS; slots++) {
            recorded.append(recorded.getDouble(slots - 1) * (1 - (double) ended[slots] / reached[slots]));
        }
        double stay = state == State.IDLE ? stayIdle[channel] : stayBusy[channel];
        return Table.create(
                "Run lengths",
                IntColumn.indexColumn("slots", recorded.size(), 1),
                recorded,
                DoubleColumn.create(
                        "fitted", IntStream.range(0, recorded.size()).mapToDouble(k -> Math.pow(stay, k))));
    }

    @Override
    public String toString() {
        return table().toString();
    }

    private static double share(long stayed, long left, double unseen) {
        return stayed + left == 0 ? unseen : (double) stayed / (stayed + left);
    }
}
