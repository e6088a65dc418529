package fallow.sensing.fusion;

import fallow.experiment.Progress;
import java.util.Arrays;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import libsvm.svm;
import libsvm.svm_model;
import libsvm.svm_node;
import libsvm.svm_parameter;
import libsvm.svm_problem;

/**
 * LIBSVM with a progress bar and a way to stop. All that it offers is a printed dot every thousand steps, which on a
 * large set is tens of seconds, so a second thread watches it.
 */
final class WatchedSvm {
    private static final int STEPS_PER_DOT = 1000;
    private static final int LOOK_MILLIS = 100;

    /** A trial on one report in so many tells how long the whole will be, for a 400th of its time. */
    private static final int TRIAL_DIVISOR = 20;

    private static final ThreadLocal<AtomicLong> STEPS = ThreadLocal.withInitial(AtomicLong::new);

    static {
        svm.svm_set_print_string_function(text -> {
            Progress.stopIfInterrupted();
            STEPS.get().addAndGet(text.equals(".") ? STEPS_PER_DOT : 0);
        });
    }

    private WatchedSvm() {}

    /** An interrupt leaves the problem unusable. */
    @SuppressWarnings("FutureReturnValueIgnored") // the watch has no result
    static svm_model train(svm_problem problem, svm_parameter settings, Progress progress) {
        // It takes about one step for each support vector.
        double expectedSteps = STEPS_PER_DOT + TRIAL_DIVISOR * svm.svm_train(firstPart(problem), settings).l;
        AtomicLong steps = STEPS.get();
        steps.set(0);
        Thread trainer = Thread.currentThread();
        var watch = Executors.newSingleThreadScheduledExecutor();
        watch.scheduleWithFixedDelay(
                () -> {
                    if (trainer.isInterrupted()) {
                        spoil(problem);
                    } else {
                        progress.show(Math.tanh(2 * steps.get() / expectedSteps));
                    }
                },
                LOOK_MILLIS,
                LOOK_MILLIS,
                TimeUnit.MILLISECONDS);
        try {
            return svm.svm_train(problem, settings);
        } finally {
            watch.shutdown();
            // This takes the place of LIBSVM's failure on a spoilt problem.
            Progress.stopIfInterrupted();
        }
    }

    private static svm_problem firstPart(svm_problem problem) {
        var part = new svm_problem();
        part.l = 1 + problem.l / TRIAL_DIVISOR;
        part.x = problem.x;
        part.y = problem.y;
        return part;
    }

    /** LIBSVM reads these at every step, and fails at once without them. */
    private static void spoil(svm_problem problem) {
        for (svm_node[] report : problem.x) {
            Arrays.fill(report, null);
        }
    }
}
