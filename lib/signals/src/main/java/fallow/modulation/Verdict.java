package fallow.modulation;

import fallow.input.Require;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/**
 * What a {@link Recogniser} makes of a recording.
 *
 * @param bursts in order of time, and at least one: a recording with no pause, or no signal, is one burst
 * @param channel of the recording
 */
public record Verdict(List<Burst> bursts, int channel) {
    private static final int MOST_PRINTED_BURSTS = 20;

    public Verdict {
        bursts = Require.entries("bursts", bursts, Integer.MAX_VALUE);
    }

    /** The modulation that most of the named bursts have, or {@code unknown}. */
    public String answer() {
        return typical().modulation();
    }

    /** The longest burst of the commonest name, or of all where none has a name. */
    public Burst typical() {
        Map<String, Long> counts = bursts.stream()
                .filter(Burst::named)
                .collect(Collectors.groupingBy(Burst::modulation, Collectors.counting()));
        return Collections.max(
                bursts,
                Comparator.<Burst>comparingLong(burst -> counts.getOrDefault(burst.modulation(), 0L))
                        .thenComparingLong(Burst::samples));
    }

    /** A row for each burst. Seconds, baud and Hz are there if the recording's sample rate is known. */
    public Table table() {
        Table table = Table.create(
                "Bursts",
                LongColumn.create("firstSample", bursts.stream().mapToLong(Burst::firstSample)),
                LongColumn.create("samples", bursts.stream().mapToLong(Burst::samples)),
                StringColumn.create("modulation", bursts.stream().map(Burst::modulation)),
                column("probability", burst -> burst.probabilities().getOrDefault(burst.modulation(), Double.NaN)),
                column("samplesPerSymbol", burst -> burst.samplesPerSymbol().orElse(Double.NaN)),
                column("carrierOffset", burst -> burst.carrierOffset().orElse(Double.NaN)),
                column("snrDb", burst -> burst.snrDb().orElse(Double.NaN)),
                StringColumn.create(
                        "reason", bursts.stream().map(burst -> burst.doubt().orElse(""))));
        if (bursts.get(0).seconds().isPresent()) {
            table.insertColumn(
                            0,
                            column("startSeconds", burst -> burst.startSeconds().orElseThrow()))
                    .insertColumn(1, column("seconds", burst -> burst.seconds().orElseThrow()))
                    .insertColumn(6, column("baud", burst -> burst.baud().orElse(Double.NaN)))
                    .insertColumn(
                            7, column("carrierHz", burst -> burst.carrierHz().orElse(Double.NaN)));
        }
        return table;
    }

    private DoubleColumn column(String name, ToDoubleFunction<Burst> value) {
        return DoubleColumn.create(name, bursts.stream().mapToDouble(value));
    }

    @Override
    public String toString() {
        int more = bursts.size() - MOST_PRINTED_BURSTS;
        return bursts.stream()
                .limit(MOST_PRINTED_BURSTS)
                .map(Burst::toString)
                .collect(Collectors.joining("\n", answer() + "\n", more > 0 ? "\nand " + more + " more bursts" : ""));
    }
}
