package fallow.measurement.sweep;

import fallow.measurement.occupancy.Hop;
import fallow.measurement.text.Head;
import fallow.measurement.text.Line;
import fallow.measurement.text.Numbers;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * How a sweep file's lines were saved.
 *
 * @param timeColumns the columns before hz_low: two, unless a spreadsheet joined them or added an index
 * @param thousandsMark what a spreadsheet put between the thousands of the frequencies, or ""
 */
record SweepLayout(char separator, boolean quoted, int timeColumns, String thousandsMark, long firstLine) {
    /** hz_low, hz_high, step and samples. */
    static final int FIELDS = 4;

    private static final int LOOK_CELLS = 8;
    private static final int LOOK_CHARACTERS = 1024;

    static Optional<SweepLayout> of(Head head) {
        for (Line line : head.lines()) {
            List<String> texts = firstCells(head, line);
            String mark = texts.stream()
                    .map(Numbers::thousandsMark)
                    .max(Comparator.naturalOrder())
                    .orElse("");
            double[] values = texts.stream()
                    .mapToDouble(text -> Numbers.parse(text.replace(mark, "")))
                    .toArray();
            for (int at : new int[] {2, 1, 3}) {
                if (at + FIELDS < values.length && isHop(values[at], values[at + 1], values[at + 2])) {
                    // A damaged line above the first good one is data too, and must not pass for a title.
                    long first = head.lines().stream()
                            .filter(above -> above.equals(line) || hasNumbers(firstCells(head, above), at))
                            .findFirst()
                            .orElseThrow()
                            .number();
                    boolean quoted = head.lines().stream().anyMatch(data -> data.number() >= first && data.hasQuotes());
                    return Optional.of(new SweepLayout(head.separator(), quoted, at, mark, first));
                }
            }
        }
        return Optional.empty();
    }

    private static List<String> firstCells(Head head, Line line) {
        var start = new Line(line.number(), StringUtils.left(line.text(), LOOK_CHARACTERS));
        return start.cells(head.separator()).stream().limit(LOOK_CELLS).toList();
    }

    /** Tells frequencies from a trace's index, time and first channel. */
    private static boolean isHop(double lowHz, double highHz, double stepHz) {
        return highHz >= 1000
                && highHz <= Hop.MAX_HZ
                && lowHz >= -Hop.MAX_HZ
                && stepHz > 0
                && stepHz < 2 * (highHz - lowHz)
                && (stepHz != 1 || (lowHz >= 1e5 && highHz - lowHz <= Hop.MAX_BINS));
    }

    /** Other than 2, 3, 4, 5, with which pandas heads its columns. */
    private static boolean hasNumbers(List<String> cells, int from) {
        double[] numbers = cells.stream()
                .skip(from)
                .limit(FIELDS + 1)
                .mapToDouble(Numbers::parse)
                .filter(Double::isFinite)
                .toArray();
        return numbers.length >= FIELDS && IntStream.range(0, FIELDS).anyMatch(i -> numbers[i] != numbers[0] + i);
    }
}
