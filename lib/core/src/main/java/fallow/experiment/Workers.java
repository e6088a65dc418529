package fallow.experiment;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Spreads tasks over threads behind one progress bar. A failure or an interrupt stops them all. */
public final class Workers {
    private static final long REFRESH_MILLIS = 100;
    private static final long STOP_SECONDS = 5;

    /** Work that reports its own progress, and its size beside the other tasks. */
    public record Task<T>(double weight, Function<Progress, T> work) {}

    private Workers() {}

    /** The tasks' results, in the tasks' order. */
    public static <T> List<T> run(String title, int threads, List<Task<T>> tasks) {
        ExecutorService pool = Executors.newFixedThreadPool(threads, work -> {
            var thread = new Thread(work, "fallow-worker");
            thread.setDaemon(true);
            return thread;
        });
        try (Progress bar = Host.current().progress(title)) {
            return collect(pool, tasks, bar);
        } catch (InterruptedException interrupt) {
            throw new CancellationException("interrupted");
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw failure.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(failure);
        } finally {
            stop(pool);
        }
    }

    private static <T> List<T> collect(ExecutorService pool, List<Task<T>> tasks, Progress bar)
            throws InterruptedException, ExecutionException {
        var finished = new ExecutorCompletionService<T>(pool);
        var doneWeight = new DoubleAdder();
        double totalWeight = Math.max(
                Double.MIN_NORMAL, tasks.stream().mapToDouble(Task::weight).sum());
        var futures = new TreeMap<Integer, Future<T>>();
        // Longest first, so that no core sits idle while one long task ends.
        IntStream.range(0, tasks.size())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -tasks.get(i).weight()))
                .forEach(i -> futures.put(i, finished.submit(() -> perform(tasks.get(i), doneWeight))));
        for (int left = tasks.size(); left > 0; ) {
            Future<T> next = finished.poll(REFRESH_MILLIS, TimeUnit.MILLISECONDS);
            if (next != null) {
                next.get();
                left--;
            }
            bar.show(Math.min(1, doneWeight.sum() / totalWeight));
        }
        List<T> results = new ArrayList<>();
        for (Future<T> future : futures.values()) {
            results.add(future.get());
        }
        return results;
    }

    private static <T> T perform(Task<T> task, DoubleAdder doneWeight) {
        double[] shown = {0};
        Progress progress = share -> {
            doneWeight.add((share - shown[0]) * task.weight());
            shown[0] = share;
        };
        T result = task.work().apply(progress);
        progress.show(1);
        return result;
    }

    private static void stop(ExecutorService pool) {
        pool.shutdownNow();
        try {
            pool.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException again) {
            Thread.currentThread().interrupt();
        }
    }
}
