package fallow.modulation;

import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/** What one classifier decided on one seed's blocks, and how long it took. */
public final class Score {
    private static final int CANDIDATES = Modulation.ALL.size();

    private final String method;
    private final int[][] counts = new int[CANDIDATES][CANDIDATES];
    private final int blocks;
    private long nanos;

    private Score(String method, int blocks) {
        this.method = method;
        this.blocks = blocks;
    }

    /** Of a method that is given the samples alone, one block at a time. */
    static Score blind(String method, Transmission scenario, RunContext run, Classifier.Rule rule) {
        return of(
                method,
                scenario,
                run,
                1,
                blocks -> List.of(rule.decide(blocks.get(0).received())));
    }

    static Score of(
            String method,
            Transmission scenario,
            RunContext run,
            int batch,
            Function<List<Block>, List<Modulation>> decide) {
        var score = new Score(method, blocks(scenario, run.budget()));
        for (int first = 0; first < score.blocks; first += batch) {
            run.progress().report((double) first / score.blocks);
            List<Block> blocks = IntStream.range(first, Math.min(first + batch, score.blocks))
                    .mapToObj(index -> scenario.block(run.seed(), index))
                    .toList();
            long started = System.nanoTime();
            List<Modulation> decided = decide.apply(blocks);
            score.nanos += System.nanoTime() - started;
            for (int item = 0; item < blocks.size(); item++) {
                score.counts[blocks.get(item).sent().index()][decided.get(item).index()]++;
            }
        }
        return score;
    }

    /** A quick run still has a block of each candidate. */
    static int blocks(Transmission scenario, Budget budget) {
        return Math.max(budget.shortened(scenario.blocks()), Math.min(scenario.blocks(), CANDIDATES));
    }

    public String method() {
        return method;
    }

    public double accuracy() {
        return (double) Modulation.ALL.stream()
                        .mapToInt(each -> count(each, each))
                        .sum()
                / blocks;
    }

    public int count(Modulation sent, Modulation decided) {
        return counts[sent.index()][decided.index()];
    }

    /** The share of the blocks of {@code sent} that were taken for {@code decided}; NaN if there were none. */
    public double share(Modulation sent, Modulation decided) {
        return (double) count(sent, decided)
                / Arrays.stream(counts[sent.index()]).sum();
    }

    /** Wall time on one thread, without making the blocks or training. */
    public double secondsPerDecision() {
        return nanos * 1e-9 / blocks;
    }

    /** The counts: a row for what was sent, and a column for each decision. */
    public Table confusion() {
        Table table = Table.create(
                method, StringColumn.create("sent", Modulation.ALL.stream().map(Modulation::toString)));
        for (Modulation decided : Modulation.ALL) {
            table.addColumns(IntColumn.create(
                    decided.toString(), Modulation.ALL.stream().mapToInt(sent -> count(sent, decided))));
        }
        return table;
    }

    @Override
    public String toString() {
        return confusion().print();
    }
}
