package fallow.experiment;

import fallow.experiment.store.Fingerprint;
import fallow.experiment.store.Fingerprints;
import fallow.experiment.store.RunStore;
import fallow.experiment.store.StoredRun;
import fallow.experiment.store.UntraceableException;
import java.util.ConcurrentModificationException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The keys of one sweep's runs: digests of all that decides an outcome, taken before any run starts. */
final class RunKeys {
    private final Fingerprints fingerprints = new Fingerprints();
    private final IdentityHashMap<Object, Fingerprint> atStart = new IdentityHashMap<>();

    /** Throws {@link UntraceableException} for a run that can have no key. */
    String of(Job<?> job) {
        List<String> parts = parts(job).stream()
                .map(part -> atStart.computeIfAbsent(part, fingerprints::of).digest())
                .toList();
        return RunStore.key(fingerprints
                .of(List.of(Fingerprints.ofLibraries(), parts, job.seed(), job.budget(), job.tuned()))
                .digest());
    }

    /** Of a job that has a key. */
    StoredRun.Origin origin(Job<?> job, Map<String, String> labels) {
        List<String> digests = parts(job).stream()
                .map(part -> Objects.requireNonNull(atStart.get(part)).digest())
                .toList();
        return new StoredRun.Origin(Fingerprints.build(), digests.get(0), digests.get(1), labels);
    }

    /** False if a file or variable has changed since the key was taken, so that the key may not describe the run. */
    boolean stillHolds(Job<?> job) {
        try {
            return parts(job).stream().allMatch(part -> {
                Fingerprint before = Objects.requireNonNull(atStart.get(part));
                return !before.changeable() || before.equals(fingerprints.of(part));
            });
        } catch (UntraceableException | ConcurrentModificationException changed) {
            return false;
        }
    }

    private static List<Object> parts(Job<?> job) {
        return List.of(job.scenario(), Renamed.original(job.method()));
    }
}
