package fallow.measurement;

import java.util.function.IntPredicate;

/** A yes-or-no value in each slot, some of them unknown, packed so that 64 slots are counted at a time. */
final class Series {
    private final long[] known;
    private final long[] yes;

    private Series(int words) {
        this.known = new long[words];
        this.yes = new long[words];
    }

    static Series of(int slots, IntPredicate known, IntPredicate yes) {
        var series = new Series((slots + Long.SIZE - 1) / Long.SIZE);
        for (int slot = 0; slot < slots; slot++) {
            series.known[slot / Long.SIZE] |= known.test(slot) ? 1L << slot : 0;
            series.yes[slot / Long.SIZE] |= yes.test(slot) ? 1L << slot : 0;
        }
        return series;
    }

    /** In each slot, the value of from 1 to 63 slots earlier. */
    Series lagged(int slots) {
        var lagged = new Series(known.length);
        for (int word = 0; word < known.length; word++) {
            lagged.known[word] = (known[word] << slots) | (word == 0 ? 0 : known[word - 1] >>> -slots);
            lagged.yes[word] = (yes[word] << slots) | (word == 0 ? 0 : yes[word - 1] >>> -slots);
        }
        return lagged;
    }

    /** The slots in which this series is {@code given} and both others are known, as counts[row][column]. */
    long[][] crossTable(boolean given, Series rows, Series columns) {
        long all = 0;
        long inRow = 0;
        long inColumn = 0;
        long inBoth = 0;
        for (int word = 0; word < known.length; word++) {
            long slots = known[word] & rows.known[word] & columns.known[word] & (given ? yes[word] : ~yes[word]);
            all += Long.bitCount(slots);
            inRow += Long.bitCount(slots & rows.yes[word]);
            inColumn += Long.bitCount(slots & columns.yes[word]);
            inBoth += Long.bitCount(slots & rows.yes[word] & columns.yes[word]);
        }
        return new long[][] {{all - inRow - inColumn + inBoth, inColumn - inBoth}, {inRow - inBoth, inBoth}};
    }
}
