package fallow.experiment;

import fallow.experiment.store.StoredRun;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Stored runs that differ in their seed alone, and so may be averaged. */
final class Replicates {
    /** Says what was run. */
    final StoredRun first;

    /** How many older groups had the same {@link #identity}. */
    final int repeat;

    final Map<Long, Job.Finished> runs = new HashMap<>();

    Replicates(StoredRun first, int repeat) {
        this.first = first;
        this.repeat = repeat;
    }

    static List<Object> identity(StoredRun run) {
        Optional<List<String>> code = run.origin().map(each -> List.of(each.build(), each.scenario(), each.method()));
        return List.of(run.library(), code, run.scenario(), run.method(), run.settings(), run.budget(), tuned(run));
    }

    void add(StoredRun run) {
        runs.put(run.seed(), Job.Finished.of(run));
    }

    String tuned() {
        return tuned(first);
    }

    private static String tuned(StoredRun run) {
        return run.remarks().getOrDefault(Remarks.TUNED, "");
    }

    String build() {
        return first.library()
                + first.origin().map(origin -> "+" + origin.build()).orElse("");
    }

    String scenarioDigest() {
        return first.origin().map(StoredRun.Origin::scenario).orElse("") + " " + repeat;
    }

    String methodDigest() {
        return first.origin().map(StoredRun.Origin::method).orElse("");
    }

    Map<String, String> labels() {
        return first.origin().map(StoredRun.Origin::labels).orElse(Map.of());
    }
}
