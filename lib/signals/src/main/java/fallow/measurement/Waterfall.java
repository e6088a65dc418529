package fallow.measurement;

import fallow.measurement.occupancy.Grid;
import fallow.measurement.occupancy.Grid.Run;
import fallow.measurement.occupancy.Levels;
import fallow.radio.Decibels;
import java.util.Arrays;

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
    private final int[] columnOfBin;
    private final int[] ranks;
    private final int[] peaks;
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
        this.columnOfBin = new int[grid.size()];
        this.ranks = new int[grid.size()];
        this.peaks = new int[columns];
        for (int column = 1; column < columns; column++) {
            for (Run run : grid.within(lowHz + column * columnHz, lowHz + (column + 1) * columnHz)) {
                Arrays.fill(columnOfBin, run.first(), run.end(), column);
            }
        }
        this.sums = new double[MAX_ROWS][columns];
        this.counts = new int[MAX_ROWS][columns];
    }

    public int rows() {
        return (slots + slotsPerRow - 1) / slotsPerRow;
    }

    public int columns() {
        return peaks.length;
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
        Arrays.fill(peaks, Levels.rank(Levels.NONE));
        // On its own, this loop is done many bins at a time.
        for (int bin = 0; bin < ranks.length; bin++) {
            ranks[bin] = Levels.rank(levelsDb[bin]);
        }
        for (int bin = 0; bin < ranks.length; bin++) {
            peaks[columnOfBin[bin]] = Math.max(peaks[columnOfBin[bin]], ranks[bin]);
        }
        for (int column = 0; column < peaks.length; column++) {
            float peak = Levels.ofRank(peaks[column]);
            rowSums[column] += Levels.power(peak);
            rowCounts[column] += peak > Levels.NONE ? 1 : 0;
        }
        slots++;
    }

    private void halveRows() {
        for (int row = 0; row < MAX_ROWS; row++) {
            if (row >= MAX_ROWS / 2) {
                Arrays.fill(sums[row], 0);
                Arrays.fill(counts[row], 0);
                continue;
            }
            for (int column = 0; column < peaks.length; column++) {
                sums[row][column] = sums[2 * row][column] + sums[2 * row + 1][column];
                counts[row][column] = counts[2 * row][column] + counts[2 * row + 1][column];
            }
        }
        slotsPerRow *= 2;
    }
}
