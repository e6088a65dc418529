package fallow.measurement;

import fallow.measurement.occupancy.Grid;
import fallow.measurement.occupancy.Grid.Run;
import fallow.measurement.occupancy.Levels;
import fallow.radio.Decibels;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A recording of any size at the size of a picture. A column shows the strongest of its bins, so that a narrow carrier
 * is not lost. A row shows the mean power of its slots, so that a long recording is not all peaks.
 */
public final class Waterfall {
    private static final int MAX_ROWS = 256;
    private static final int MAX_COLUMNS = 256;

    private final int firstSlot;
    private final double lowHz;
    private final double columnHz;
    private final Run[][] bins;
    private final double[][] sums;
    private final int[][] counts;
    private int slots;
    private int slotsPerRow = 1;

    Waterfall(Grid grid, int firstSlot) {
        this.firstSlot = firstSlot;
        double spanHz = grid.highEdgeHz() - grid.lowEdgeHz();
        int columns = (int) Math.max(1, Math.min(MAX_COLUMNS, Math.round(spanHz / grid.stepHz())));
        this.lowHz = grid.lowEdgeHz();
        this.columnHz = spanHz / columns;
        this.bins = IntStream.range(0, columns)
                .mapToObj(column -> grid.within(lowHz + column * columnHz, lowHz + (column + 1) * columnHz)
                        .toArray(Run[]::new))
                .toArray(Run[][]::new);
        this.sums = new double[MAX_ROWS][columns];
        this.counts = new int[MAX_ROWS][columns];
    }

    public int rows() {
        return (slots + slotsPerRow - 1) / slotsPerRow;
    }

    public int columns() {
        return bins.length;
    }

    public int slotsPerRow() {
        return slotsPerRow;
    }

    public double middleSlot(int row) {
        return firstSlot + row * slotsPerRow + (slotsPerRow - 1) / 2.0;
    }

    public double centreHz(int column) {
        return lowHz + (column + 0.5) * columnHz;
    }

    /** NaN where nothing was measured. */
    public double levelDb(int row, int column) {
        return counts[row][column] == 0 ? Double.NaN : Decibels.fromLinear(sums[row][column] / counts[row][column]);
    }

    void add(float[] levelsDb) {
        if (slots == MAX_ROWS * slotsPerRow) {
            halveRows();
        }
        double[] rowSums = sums[slots / slotsPerRow];
        int[] rowCounts = counts[slots / slotsPerRow];
        for (int column = 0; column < bins.length; column++) {
            float peak = peak(levelsDb, bins[column]);
            rowSums[column] += Levels.power(peak);
            rowCounts[column] += peak > Levels.NONE ? 1 : 0;
        }
        slots++;
    }

    private static float peak(float[] levelsDb, Run[] runs) {
        int peak = ordered(Float.floatToRawIntBits(Levels.NONE));
        for (Run run : runs) {
            for (int bin = run.first(); bin < run.end(); bin++) {
                peak = Math.max(peak, ordered(Levels.bitsOrNone(levelsDb[bin])));
            }
        }
        return Float.intBitsToFloat(ordered(peak));
    }

    /** A float's bits to an int that sorts as the float does, and back. The greater of two ints is far quicker to find. */
    private static int ordered(int bits) {
        return bits ^ ((bits >> 31) >>> 1);
    }

    private void halveRows() {
        for (int row = 0; row < MAX_ROWS; row++) {
            if (row >= MAX_ROWS / 2) {
                Arrays.fill(sums[row], 0);
                Arrays.fill(counts[row], 0);
                continue;
            }
            for (int column = 0; column < bins.length; column++) {
                sums[row][column] = sums[2 * row][column] + sums[2 * row + 1][column];
                counts[row][column] = counts[2 * row][column] + counts[2 * row + 1][column];
            }
        }
        slotsPerRow *= 2;
    }
}
