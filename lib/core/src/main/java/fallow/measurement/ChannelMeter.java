package fallow.measurement;

import fallow.input.BadInputException;
import fallow.measurement.ChannelPlan.Channel;
import fallow.measurement.Occupancy.State;
import fallow.measurement.file.Words;
import fallow.measurement.occupancy.Grid;
import fallow.measurement.occupancy.Grid.Run;
import fallow.measurement.occupancy.Levels;
import fallow.radio.Decibels;
import java.util.List;

/** Measures one channel: the mean power of the bins whose middles lie in it. */
final class ChannelMeter {
    private final Run[] runs;
    private final int bins;
    private double sum;
    private int missing;

    private ChannelMeter(Grid grid, Channel channel) {
        try {
            grid.requireCovered(channel.lowHz(), channel.highHz());
            List<Run> found = grid.within(channel.lowHz(), channel.highHz());
            if (found.isEmpty()) {
                throw new BadInputException("it holds no bin. The recording has bins of "
                        + Words.frequency(grid.stepHz()) + " from " + Words.frequency(grid.lowHz())
                        + " to " + Words.frequency(grid.highHz()));
            }
            this.runs = found.toArray(Run[]::new);
            this.bins = found.stream().mapToInt(run -> run.end() - run.first()).sum();
        } catch (BadInputException fault) {
            throw fault.within("the channel at " + channel);
        }
    }

    static ChannelMeter[] of(Grid grid, ChannelPlan plan) {
        return plan.channels().stream()
                .map(channel -> new ChannelMeter(grid, channel))
                .toArray(ChannelMeter[]::new);
    }

    /** Of the bins that were measured, or NaN if none was. */
    double levelDb(float[] levelsDb) {
        measure(levelsDb);
        return missing == bins ? Double.NaN : Decibels.fromLinear(sum / (bins - missing));
    }

    /** A missing bin could hide a signal. It leaves the channel busy if the others suffice, and otherwise missing. */
    State state(float[] levelsDb, float thresholdDb) {
        measure(levelsDb);
        // The margin keeps the rounding of the sum from lifting a level that equals the threshold above it.
        boolean above = sum > Levels.power(thresholdDb) * bins * (1 + 1e-9);
        return above ? State.BUSY : missing == 0 ? State.IDLE : State.MISSING;
    }

    private void measure(float[] levelsDb) {
        double total = 0;
        missing = 0;
        for (Run run : runs) {
            for (int bin = run.first(); bin < run.end(); bin++) {
                missing += Levels.missing(levelsDb[bin]);
                total += Levels.power(Float.intBitsToFloat(Levels.bitsOrNone(levelsDb[bin])));
            }
        }
        sum = total;
    }
}
