package fallow.experiment;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Performs an experiment's plans on this machine: any rounds of tuning, and then the runs that it reports. */
record Runner(int threads, Optional<Path> store, boolean reuses) {
    Results run(Plan<?> first) {
        Plan<?> plan = first;
        while (plan.isTuning()) {
            plan = perform(plan, plan::next);
        }
        Results results = perform(plan, plan::results);
        Host.current().finished(results.provenance());
        return results;
    }

    private <T> T perform(Plan<?> plan, Function<List<Job.Finished>, T> then) {
        Map<Integer, Job.Finished> finished = new ConcurrentHashMap<>();
        try {
            store.ifPresentOrElse(
                    folder -> StoredSweep.perform(plan, folder, reuses, threads, finished),
                    () -> plan.performAll(threads, finished));
            return then.apply(IntStream.range(0, plan.jobs().size())
                    .mapToObj(index -> Objects.requireNonNull(finished.get(index)))
                    .toList());
        } catch (CancellationException interrupt) {
            Unfinished.keep(plan.partial(finished));
            throw interrupt;
        } catch (RuntimeException failure) {
            plan.rescue(finished);
            throw failure;
        }
    }
}
