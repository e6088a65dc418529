package fallow.modulation;

import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.input.Require;
import fallow.modulation.dataset.BlockFile;
import fallow.modulation.signal.Iq;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/** What one classifier decided on one seed's blocks, and how long it took. */
public final class Score {
    private final String method;
    private final List<String> classes;
    private final int[][] counts;
    /** Whether each block was right, as 1 or 0, by whole dB. */
    private final Map<Long, IntSummaryStatistics> bySnrDb = new TreeMap<>();

    private final int blocks;
    private long nanos;

    private Score(String method, List<String> classes, int blocks) {
        this.method = method;
        this.classes = classes;
        this.blocks = blocks;
        counts = new int[classes.size()][classes.size()];
    }

    /** Of a method that is given the samples alone, one block at a time. */
    static Score blind(String method, Transmission scenario, RunContext run, Classifier.Rule rule) {
        return of(method, scenario, run, 1, blocks ->
                new int[] {rule.decide(blocks.get(0).received()).index()});
    }

    /** The decisions on a batch are places in the scenario's classes. */
    static Score of(
            String method, Transmission scenario, RunContext run, int batch, Function<List<Block>, int[]> decide) {
        var score = new Score(method, scenario.classes(), blocks(scenario, run.budget()));
        score.fill(
                run,
                batch,
                index -> scenario.block(run.seed(), index),
                decide,
                index -> index % Modulation.ALL.size(),
                index -> scenario.snrDb());
        return score;
    }

    /** The {@code classes} are the set's, and then any others that the method can name. */
    static Score of(
            String method,
            LabelledSet set,
            List<String> classes,
            RunContext run,
            int batch,
            Function<List<Iq>, int[]> decide) {
        BlockFile file = set.file();
        int[] test = set.testBlocks();
        var score = new Score(method, classes, test.length);
        score.fill(
                run,
                batch,
                index -> file.block(test[index]),
                decide,
                index -> file.label(test[index]),
                index -> file.snrDb(test[index]));
        return score;
    }

    private <B> void fill(
            RunContext run,
            int batch,
            IntFunction<B> block,
            Function<List<B>, int[]> decide,
            IntUnaryOperator label,
            IntToDoubleFunction snrDb) {
        for (int first = 0; first < blocks; first += batch) {
            run.progress().report((double) first / blocks);
            List<B> given = IntStream.range(first, Math.min(first + batch, blocks))
                    .mapToObj(block)
                    .toList();
            long started = System.nanoTime();
            int[] decided = decide.apply(given);
            nanos += System.nanoTime() - started;
            for (int item = 0; item < decided.length; item++) {
                int sent = label.applyAsInt(first + item);
                counts[sent][decided[item]]++;
                double db = snrDb.applyAsDouble(first + item);
                if (Double.isFinite(db)) {
                    bySnrDb.computeIfAbsent(Math.round(db), key -> new IntSummaryStatistics())
                            .accept(sent == decided[item] ? 1 : 0);
                }
            }
        }
    }

    /** A quick run still has a block of each candidate. */
    static int blocks(Transmission scenario, Budget budget) {
        return Math.max(budget.shortened(scenario.blocks()), Math.min(scenario.blocks(), Modulation.ALL.size()));
    }

    public String method() {
        return method;
    }

    public List<String> classes() {
        return classes;
    }

    public double accuracy() {
        return (double) IntStream.range(0, counts.length)
                        .map(each -> counts[each][each])
                        .sum()
                / blocks;
    }

    public int count(Modulation sent, Modulation decided) {
        return count(sent.toString(), decided.toString());
    }

    public int count(String sent, String decided) {
        return counts[place(sent)][place(decided)];
    }

    public double share(Modulation sent, Modulation decided) {
        return share(sent.toString(), decided.toString());
    }

    /** The share of the blocks of {@code sent} that were taken for {@code decided}; NaN if there were none. */
    public double share(String sent, String decided) {
        return (double) count(sent, decided)
                / Arrays.stream(counts[place(sent)]).sum();
    }

    private int place(String name) {
        if (!classes.contains(name)) {
            throw Require.unknown("class", name, classes);
        }
        return classes.indexOf(name);
    }

    /** Wall time on one thread, without making the blocks or training. */
    public double secondsPerDecision() {
        return nanos * 1e-9 / blocks;
    }

    /** The counts: a row for what was sent, and a column for each decision. */
    public Table confusion() {
        Table table = Table.create(method, StringColumn.create("sent", classes));
        for (int index = 0; index < counts.length; index++) {
            int decided = index;
            // A table's headings must differ in more than letter case.
            String heading = classes.get(decided);
            while (table.columnNames().stream().anyMatch(heading::equalsIgnoreCase)) {
                heading += "′";
            }
            table.addColumns(IntColumn.create(heading, Stream.of(counts).mapToInt(row -> row[decided])));
        }
        return table;
    }

    /** The accuracy at each whole dB. It has no rows if the blocks' SNRs are not known. */
    public Table bySnr() {
        return Table.create(
                method,
                IntColumn.create("snrDb", bySnrDb.keySet().stream().mapToInt(Long::intValue)),
                IntColumn.create("blocks", bySnrDb.values().stream().mapToInt(right -> (int) right.getCount())),
                DoubleColumn.create(
                        "accuracy", bySnrDb.values().stream().mapToDouble(IntSummaryStatistics::getAverage)));
    }

    @Override
    public String toString() {
        return confusion().printAll();
    }
}
