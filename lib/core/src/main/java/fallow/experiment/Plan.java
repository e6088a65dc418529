package fallow.experiment;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An experiment's distinct runs, checked and in a fixed order, and how their outcomes make its results. Where the
 * experiment tunes, each round of trials is a plan too, whose outcomes decide the {@link #next}.
 */
public final class Plan<S extends Scenario> {
    private record Row(List<String> point, int job) {}

    private record Trials<S extends Scenario>(String title, Function<List<Run>, Plan<S>> next) {}

    private final List<String> varied;
    private final Provenance provenance;
    private final @Nullable Trials<S> trials;
    private final List<Row> rows = new ArrayList<>();
    private final List<Job<S>> jobs = new ArrayList<>();
    private final List<List<String>> firstPoints = new ArrayList<>();
    private final SharedWork shared = new SharedWork();
    private int fitAtOnce = Integer.MAX_VALUE;

    Plan(List<String> varied, List<Cell<S>> cells, Provenance provenance) {
        this(varied, cells, provenance, null);
    }

    private Plan(List<String> varied, List<Cell<S>> cells, Provenance provenance, @Nullable Trials<S> trials) {
        this.varied = varied;
        this.provenance = provenance;
        this.trials = trials;
        // A method that lacks the varied setting has the same jobs at every point, and runs them once.
        Map<Job<S>, Integer> firstJobs = new HashMap<>();
        for (Cell<S> cell : cells) {
            Progress.stopIfInterrupted();
            int first = firstJobs.computeIfAbsent(cell.job(0), unseen -> jobs.size());
            if (first == jobs.size()) {
                cell.seeds().forEach(seed -> jobs.add(cell.job(seed)));
                cell.seeds().forEach(seed -> firstPoints.add(cell.labels()));
                Footprint footprint = trials == null
                        ? jobs.get(first).check()
                        : cell.method().footprint(cell.scenario(), cell.budget());
                fitAtOnce = Math.min(fitAtOnce, footprint.timesInHeap());
            }
            for (int i = 0; i < cell.seeds().size(); i++) {
                rows.add(new Row(cell.labels(), first + i));
            }
        }
    }

    /** A round of tuning in the same experiment. {@code next} gets its runs by cell and then by seed. */
    Plan<S> ofTrials(List<Cell<S>> cells, String title, Function<List<Run>, Plan<S>> next) {
        return new Plan<>(varied, cells, provenance, new Trials<>(title, next));
    }

    /** Whether this is a round of tuning, which has a {@link #next} plan in place of {@link #results}. */
    public boolean isTuning() {
        return trials != null;
    }

    /** The plan after this round of tuning, from what each of {@link #jobs} gave. It may be asked for once. */
    public Plan<S> next(List<Job.Finished> finished) {
        return Objects.requireNonNull(trials).next().apply(runs(finished::get));
    }

    public List<Job<S>> jobs() {
        return Collections.unmodifiableList(jobs);
    }

    /** Performs one of the jobs. They share what is done {@link RunContext#once}, such as a seed's optimum. */
    public Job.Finished perform(int index, Progress progress) {
        return isTuning() ? jobs.get(index).runTrial(progress) : jobs.get(index).run(progress, shared);
    }

    /** The results, from what each of {@link #jobs} gave, in that order. */
    public Results results(List<Job.Finished> finished) {
        return resultsOf(runs(finished::get)).noted();
    }

    /** After a failure: keeps the rows of the jobs that have finished, and tells the user where. */
    public void rescue(Map<Integer, Job.Finished> finished) {
        Unfinished.keepInFile(partial(finished), rows.size());
    }

    /** Trials are no rows of the experiment. */
    Results partial(Map<Integer, Job.Finished> finished) {
        List<Run> runs = isTuning() ? List.of() : runs(finished::get);
        Map<String, String> columns = Columns.apart(ownMetrics(), runs.stream().map(Run::outcome));
        return resultsOf(runs.stream()
                .map(run -> run.with(run.point(), run.outcome().renamed(columns)))
                .toList());
    }

    private List<Run> runs(IntFunction<Job.@Nullable Finished> finished) {
        List<Run> runs = new ArrayList<>();
        for (Row row : rows) {
            Job<S> job = jobs.get(row.job());
            Job.Finished done = finished.apply(row.job());
            if (done != null) {
                runs.add(new Run(row.point(), job.method().name(), job.seed(), done.outcome(), done.seconds()));
            }
        }
        return runs;
    }

    private Results resultsOf(List<Run> runs) {
        return new Results(varied, Columns.metrics(ownMetrics(), runs.stream().map(Run::outcome)), runs, provenance);
    }

    private List<String> ownMetrics() {
        return jobs.stream()
                .flatMap(job -> job.scenario().kind().metrics().stream())
                .distinct()
                .toList();
    }

    /** Each varied setting's label, at the first point that has this job. */
    Map<String, String> labelsOf(int job) {
        Map<String, String> labels = new LinkedHashMap<>();
        for (int axis = 0; axis < varied.size(); axis++) {
            labels.put(varied.get(axis), firstPoints.get(job).get(axis));
        }
        return labels;
    }

    void performAll(int threads, Map<Integer, Job.Finished> finished) {
        spread(IntStream.range(0, jobs.size()).boxed().toList(), threads, (index, progress) -> {
            Job.Finished done = perform(index, progress);
            // A method may answer an interrupt by returning early.
            progress.report(1);
            finished.put(index, done);
        });
    }

    /** Does some work for some of the jobs, behind one progress bar. */
    void spread(List<Integer> indexes, int threads, BiConsumer<Integer, Progress> work) {
        List<Workers.Task<Integer>> tasks = indexes.stream()
                .map(i -> new Workers.Task<>(jobs.get(i).estimatedSeconds(), progress -> {
                    work.accept(i, progress);
                    return i;
                }))
                .toList();
        if (fitAtOnce < Math.min(threads, tasks.size())) {
            Host.current().note("Java's memory holds only " + fitAtOnce + " of these runs at a time.");
        }
        if (!tasks.isEmpty()) {
            Workers.run(title(), Math.min(threads, fitAtOnce), tasks);
        }
    }

    private String title() {
        return jobs.stream()
                .map(job -> job.method().name())
                .distinct()
                .collect(Collectors.joining(", ", trials == null ? "" : trials.title() + ": ", ""));
    }
}
