package fallow.experiment;

import fallow.experiment.store.RunStore;
import fallow.experiment.store.StoredRun;
import fallow.experiment.store.UntraceableException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Performs a plan through a {@link RunStore}: what is there is reused, and what is done is kept at once. */
final class StoredSweep {
    private static final Set<Path> TOLD_OF_OLDER_RUNS = ConcurrentHashMap.newKeySet();

    private final Plan<?> plan;
    private final RunStore store;
    private final boolean reuses;
    private final RunKeys runKeys = new RunKeys();
    private final Map<Integer, String> keys = new HashMap<>();
    private final Map<Integer, Job.Finished> finished;
    private final Set<String> notStored = ConcurrentHashMap.newKeySet();
    private final AtomicInteger reused = new AtomicInteger();

    private StoredSweep(Plan<?> plan, RunStore store, boolean reuses, Map<Integer, Job.Finished> finished) {
        this.reuses = reuses;
        this.plan = plan;
        this.store = store;
        this.finished = finished;
    }

    /** Trials are kept in a folder of their own, where {@link Results#load} does not take them for results. */
    static void perform(Plan<?> plan, Path folder, boolean reuses, int threads, Map<Integer, Job.Finished> finished) {
        try (var store = new RunStore(plan.isTuning() ? folder.resolve("tuning") : folder)) {
            new StoredSweep(plan, store, reuses, finished).perform(threads, folder);
        }
    }

    private void perform(int threads, Path folder) {
        int count = plan.jobs().size();
        for (int index = 0; index < count; index++) {
            Progress.stopIfInterrupted();
            lookUp(index);
        }
        long older = plan.isTuning() || keys.keySet().stream().allMatch(finished::containsKey)
                ? 0
                : store.countOfOtherBuilds();
        if (older > 0 && TOLD_OF_OLDER_RUNS.add(folder.toAbsolutePath().normalize())) {
            Host.current()
                    .note(
                            "The store has older runs, which cannot be reused: " + older
                                    + " from another build of Fallow or Java. Results.load(folder) and ./fallow results DIR read them.");
        }
        plan.spread(unfinished(), threads, this::finishUnlessClaimed);
        // The rest were claimed by other processes. Most are stored by now, and nobody waits for those that are not.
        plan.spread(unfinished(), threads, this::finish);
        if (reused.get() > 0) {
            Host.current()
                    .note(reused + " of " + count + (plan.isTuning() ? " runs of tuning" : " runs")
                            + " came from the store.");
        }
    }

    private void lookUp(int index) {
        Job<?> job = plan.jobs().get(index);
        try {
            keys.put(index, runKeys.of(job));
            reuse(index);
        } catch (UntraceableException unknown) {
            sayNotStored(job, Objects.toString(unknown.getMessage()));
        }
    }

    private List<Integer> unfinished() {
        return IntStream.range(0, plan.jobs().size())
                .filter(index -> !finished.containsKey(index))
                .boxed()
                .toList();
    }

    private void finishUnlessClaimed(int index, Progress progress) {
        String key = keys.get(index);
        if (key == null) {
            finish(index, progress);
            return;
        }
        store.claim(key).ifPresent(claim -> {
            try {
                finish(index, progress);
            } finally {
                claim.release();
            }
        });
    }

    private void finish(int index, Progress progress) {
        if (reuse(index)) {
            return;
        }
        Job<?> job = plan.jobs().get(index);
        Job.Finished done = plan.perform(index, progress);
        // A method may answer an interrupt by returning early.
        progress.report(1);
        finished.put(index, done);
        String key = keys.get(index);
        if (key != null && runKeys.stillHolds(job)) {
            store.keep(describe(key, index, done));
        } else if (key != null) {
            sayNotStored(job, "a variable or file that it uses changed during the sweep");
        }
    }

    private StoredRun describe(String key, int index, Job.Finished done) {
        Job<?> job = plan.jobs().get(index);
        return new StoredRun(
                StoredRun.VERSION,
                key,
                Provenance.libraryVersion(),
                Optional.of(runKeys.origin(job, plan.labelsOf(index))),
                Scenarios.outline(job.scenario()),
                job.method().name(),
                Provenance.settings(job.method()),
                job.seed(),
                job.budget(),
                job.scenario().kind().metrics(),
                new TreeMap<>(done.outcome().metrics()),
                new TreeMap<>(done.outcome().curves()),
                new TreeMap<>(done.outcome().remarks()),
                done.seconds());
    }

    private boolean reuse(int index) {
        Optional<Job.Finished> stored = Optional.ofNullable(keys.get(index))
                .filter(key -> reuses)
                .flatMap(store::find)
                .map(Job.Finished::of);
        stored.ifPresent(found -> {
            finished.put(index, found);
            reused.incrementAndGet();
        });
        return stored.isPresent();
    }

    private void sayNotStored(Job<?> job, String reason) {
        String message = "Runs of " + job.method().name() + " are not stored, because " + reason + ".";
        if (notStored.add(message)) {
            Host.current().note(message);
        }
    }
}
