package fallow.kernel;

import java.lang.instrument.ClassDefinition;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import jdk.jshell.execution.DirectExecutionControl;
import org.jspecify.annotations.Nullable;

/** Loads and runs the classes that JShell compiles, in this JVM. */
final class Engine extends DirectExecutionControl {
    private static final int SECONDS_TO_STOP = 1;

    private final ExecutorService threads = Executors.newCachedThreadPool(work -> new Thread(work, "fallow-cell"));
    private final Set<FutureTask<?>> running = ConcurrentHashMap.newKeySet();
    private final Map<String, Compiled> compiled = new HashMap<>();
    private final Map<String, byte[]> installed = new HashMap<>();

    /** For each class, the wrappers of the types that any version of its code has used. */
    private final Map<String, Set<String>> typesUsed = new HashMap<>();

    private Predicate<String> swappable = name -> false;
    private @Nullable Object lastValue;
    private volatile boolean interrupted;
    private boolean leftRunning;

    /** Names the classes whose code may change in place. JShell replaces the others, and their state is gone. */
    void allowSwaps(Predicate<String> classNames) {
        swappable = classNames;
    }

    @Override
    public void load(ClassBytecodes[] classes)
            throws ClassInstallException, NotImplementedException, EngineTerminationException {
        super.load(classes);
        remember(classes);
    }

    @Override
    public void redefine(ClassBytecodes[] classes) throws ClassInstallException {
        if (!Arrays.stream(classes).allMatch(this::mayChangeInPlace) || !swap(classes)) {
            throw new ClassInstallException("to be replaced", new boolean[classes.length]);
        }
        remember(classes);
    }

    /** Not if it uses an edited type and has fields, which may hold what that type gave before. */
    private boolean mayChangeInPlace(ClassBytecodes code) {
        var next = new Compiled(code.bytecodes());
        return swappable.test(code.name())
                && (typesUsed.getOrDefault(code.name(), Set.of()).containsAll(next.typeWrappers()) || !next.hasState());
    }

    /** Changes the code of every class so far. The edit starts from what JShell compiled, and so undoes any other. */
    void editAll(Function<Compiled, byte[]> edit) {
        List<ClassBytecodes> edited = new ArrayList<>();
        compiled.forEach((name, original) -> {
            byte[] after = edit.apply(original);
            if (!Arrays.equals(after, installed.get(name))) {
                edited.add(new ClassBytecodes(name, after));
            }
        });
        if (!edited.isEmpty() && !swap(edited.toArray(ClassBytecodes[]::new))) {
            throw new CellFailure(List.of("Earlier cells' code could not follow this edit. Restart the kernel."));
        }
    }

    private boolean swap(ClassBytecodes[] classes) {
        try {
            ShellInternals.instrumentation()
                    .redefineClasses(Arrays.stream(classes)
                            .map(code -> new ClassDefinition(loaded(code.name()), code.bytecodes()))
                            .toArray(ClassDefinition[]::new));
            // The store of runs reads a policy's code from the class loader.
            classesRedefined(classes);
        } catch (UnsupportedOperationException
                | LinkageError
                | ClassNotFoundException
                | UnmodifiableClassException
                | ExecutionControlException membersChanged) {
            return false;
        }
        Arrays.stream(classes).forEach(code -> installed.put(code.name(), code.bytecodes()));
        return true;
    }

    private void remember(ClassBytecodes[] classes) {
        for (ClassBytecodes code : classes) {
            var original = new Compiled(code.bytecodes());
            compiled.put(code.name(), original);
            installed.put(code.name(), code.bytecodes());
            typesUsed.computeIfAbsent(code.name(), unused -> new HashSet<>()).addAll(original.typeWrappers());
        }
    }

    boolean has(String className) {
        return compiled.containsKey(className);
    }

    Class<?> loaded(String className) {
        try {
            return findClass(className);
        } catch (ClassNotFoundException missing) {
            throw new IllegalStateException(missing);
        }
    }

    /** Runs a snippet on another thread, since an interrupt cannot make that one stop. */
    @Override
    protected String invoke(Method snippet) throws Exception {
        var ended = new Semaphore(0);
        var work = new FutureTask<>(() -> snippet.invoke(null));
        synchronized (running) {
            if (interrupted) {
                throw new StoppedException();
            }
            running.add(work);
        }
        threads.execute(() -> {
            work.run();
            ended.release();
        });
        try {
            lastValue = work.get();
            return "";
        } catch (ExecutionException thrown) {
            // JShell takes the snippet's own exception out of this one.
            throw thrown.getCause() instanceof InvocationTargetException inSnippet ? inSnippet : thrown;
        } catch (CancellationException interrupt) {
            leftRunning = !ended.tryAcquire(SECONDS_TO_STOP, TimeUnit.SECONDS);
            throw new StoppedException();
        } finally {
            running.remove(work);
        }
    }

    @Nullable
    Object takeValue() {
        Object value = lastValue;
        lastValue = null;
        return value;
    }

    /** Forgets an interrupt that came before this cell, unless the cell is run by another. */
    void beginCell() {
        if (running.isEmpty()) {
            interrupted = false;
            leftRunning = false;
        }
    }

    void interrupt() {
        synchronized (running) {
            interrupted = true;
            running.forEach(work -> work.cancel(true));
        }
    }

    boolean interrupted() {
        return interrupted;
    }

    /** Whether interrupted code went on regardless. */
    boolean leftRunning() {
        return leftRunning;
    }
}
