package fallow.plot;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;

/** Arrays of numbers to and from a figure's JSON, in which a missing value is null. */
final class Numbers {
    static final int DIGITS = 5;

    private Numbers() {}

    static ArrayNode json(double... values) {
        return json(values, DIGITS);
    }

    /** With so many digits beyond those that all the values share, which keeps pages small. Whole numbers stay exact. */
    static ArrayNode json(double[] values, int ownDigits) {
        DoubleSummaryStatistics range = range(values);
        double size = Math.max(Math.abs(range.getMin()), Math.abs(range.getMax()));
        double spread = range.getMax() - range.getMin();
        var digits = new MathContext(ownDigits + (spread > 0 ? (int) Math.max(0, Math.log10(size / spread)) : 0));
        ArrayNode array = JsonNodeFactory.instance.arrayNode(values.length);
        for (double value : values) {
            if (!Double.isFinite(value)) {
                array.addNull();
            } else if (value == (int) value) {
                array.add((int) value);
            } else {
                array.add(BigDecimal.valueOf(value).round(digits).doubleValue());
            }
        }
        return array;
    }

    static double[] of(JsonNode array) {
        return IntStream.range(0, array.size())
                .mapToDouble(i -> array.get(i).isNumber() ? array.get(i).doubleValue() : Double.NaN)
                .toArray();
    }

    /** Of the finite values. */
    static DoubleSummaryStatistics range(double... values) {
        return Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
    }

    static double[] pick(double[] values, int[] indices) {
        return Arrays.stream(indices).mapToDouble(i -> values[i]).toArray();
    }

    static double[] counting(int count) {
        return IntStream.range(0, count).asDoubleStream().toArray();
    }
}
