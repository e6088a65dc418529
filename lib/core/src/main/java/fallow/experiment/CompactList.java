package fallow.experiment;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/** An unmodifiable list of 8 bytes a number. A boxed one takes 64, and a sweep keeps hundreds for each run. */
final class CompactList extends AbstractList<Double> implements RandomAccess {
    private final double[] values;

    private CompactList(double[] values) {
        this.values = values;
    }

    static List<Double> copyOf(List<Double> values) {
        return values instanceof CompactList
                ? values
                : new CompactList(values.stream().mapToDouble(value -> value).toArray());
    }

    @Override
    public Double get(int index) {
        return values[index];
    }

    @Override
    public int size() {
        return values.length;
    }
}
