package fallow.experiment;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An experiment's distinct runs, checked and in a fixed order, and how their outcomes make its results. */
public final class Plan<S extends Scenario> {
    private record Row(List<String> point, int job) {}

    private final List<String> varied;
    private final Provenance provenance;
    private final List<Row> rows = new ArrayList<>();
    private final List<Job<S>> jobs = new ArrayList<>();
    private final List<List<String>> firstPoints = new ArrayList<>();
    private final Map<List<Object>, Reference> references = new ConcurrentHashMap<>();
    private int fitAtOnce = Integer.MAX_VALUE;

    Plan(List<String> varied, List<Point<S>> points, Provenance provenance) {
        this.varied = varied;
        this.provenance = provenance;
        List<Long> seeds = provenance.seeds();
        // A method that lacks the varied setting has the same jobs at every point, and runs them once.
        Map<List<Object>, Integer> firstJobs = new LinkedHashMap<>();
        for (Point<S> point : points) {
            for (Method<S> method : point.methods()) {
                Progress.stopIfInterrupted();
                int first = firstJobs.computeIfAbsent(List.of(point.scenario(), method), pair -> jobs.size());
                if (first == jobs.size()) {
                    seeds.forEach(seed -> jobs.add(new Job<>(point.scenario(), method, seed, provenance.budget())));
                    seeds.forEach(seed -> firstPoints.add(point.labels()));
                    fitAtOnce = Math.min(fitAtOnce, jobs.get(first).check().timesInHeap());
                }
                for (int i = 0; i < seeds.size(); i++) {
                    rows.add(new Row(point.labels(), first + i));
                }
            }
        }
    }

    public List<Job<S>> jobs() {
        return Collections.unmodifiableList(jobs);
    }

    /** Performs one of the jobs. Those of one scenario and seed share the work of {@link Scenario#reference} and {@link Method#floor}. */
    public Job.Finished perform(int index, Progress progress) {
        Job<S> job = jobs.get(index);
        Reference shared = references.computeIfAbsent(List.of(job.scenario(), job.seed()), pair -> new Reference());
        return job.run(progress, () -> shared.of(job), floor -> shared.ofFloor(job, floor));
    }

    /** The results, from what each of {@link #jobs} gave, in that order. */
    public Results results(List<Job.Finished> finished) {
        List<Run> runs = new ArrayList<>();
        for (Row row : rows) {
            Job<S> job = jobs.get(row.job());
            Job.Finished done = finished.get(row.job());
            runs.add(new Run(row.point(), job.method().name(), job.seed(), done.outcome(), done.seconds()));
        }
        List<String> own = jobs.get(0).scenario().kind().metrics();
        return new Results(varied, Columns.metrics(own, runs.stream().map(Run::outcome)), runs, provenance).noted();
    }

    /** Each varied setting's label, at the first point that has this job. */
    Map<String, String> labelsOf(int job) {
        Map<String, String> labels = new LinkedHashMap<>();
        for (int axis = 0; axis < varied.size(); axis++) {
            labels.put(varied.get(axis), firstPoints.get(job).get(axis));
        }
        return labels;
    }

    List<Job.Finished> performAll(int threads) {
        var finished = new Job.Finished[jobs.size()];
        spread(
                IntStream.range(0, jobs.size()).boxed().toList(),
                threads,
                (i, progress) -> finished[i] = perform(i, progress));
        return List.of(finished);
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
        return jobs.stream().map(job -> job.method().name()).distinct().collect(Collectors.joining(", "));
    }

    /** Computed once, and under its own lock, so that a slow optimum holds up no other scenario or seed. */
    private static final class Reference {
        private @Nullable Outcome shared;
        private final Map<Method<?>, Double> floors = new HashMap<>(1);

        synchronized <S extends Scenario> double ofFloor(Job<S> job, Method<S> floor) {
            return floors.computeIfAbsent(floor, unused -> job.leadingMetricOf(floor));
        }

        synchronized Outcome of(Job<?> job) {
            if (shared == null) {
                shared = job.reference();
            }
            return shared;
        }
    }
}
