package fallow.kernel;

import fallow.input.BadInputException;
import fallow.notebook.CompilerHints;
import io.github.spencerpark.jupyter.kernel.magic.registry.UndefinedMagicException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jdk.jshell.DeclarationSnippet;
import jdk.jshell.Diag;
import jdk.jshell.EvalException;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import jdk.jshell.UnresolvedReferenceException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Puts a snippet's failure in terms of the user's own cells. */
final class Explanations {
    private static final int MOST_FRAMES = 20;
    private static final Pattern MISSING_VARIABLE = Pattern.compile("variable (\\S+)$");

    /** The JVM's words for a member that {@link Relinker} found with another type. */
    private static final Pattern RETYPED =
            Pattern.compile("java.lang.NoSuch(?:Field|Method)Error: .*REPL.*?([\\p{L}\\w]+)(?:\\(.*\\))?'$");

    private static final Pattern MISSING_SYMBOL = Pattern.compile("symbol: +(.*)");

    private final Shell shell;
    private final Map<String, String> lossesByName;

    Explanations(Shell shell, Map<String, String> lossesByName) {
        this.shell = shell;
        this.lossesByName = lossesByName;
    }

    CellFailure of(SnippetEvent event) {
        return new CellFailure(event.exception() == null ? rejected(event.snippet()) : thrown(event.exception()));
    }

    static CellFailure incomplete(Excerpt rest) {
        return at(rest, "This is incomplete: a bracket, quote or comment is not closed, or something is missing.");
    }

    static CellFailure interrupted(Excerpt excerpt, boolean leftRunning) {
        return at(
                excerpt,
                leftRunning
                        ? "Interrupted, but this code is still running and may change variables."
                                + " If it never ends, restart the kernel."
                        : "Interrupted.");
    }

    static CellFailure crashed(Excerpt excerpt, Throwable crash) {
        crash.printStackTrace();
        return at(excerpt, "The compiler failed on this: " + ExceptionUtils.getRootCauseMessage(crash));
    }

    private static CellFailure at(Excerpt excerpt, String message) {
        List<String> lines = new ArrayList<>(excerpt.underline(-1, -1).subList(0, 2));
        lines.add(message);
        return new CellFailure(lines);
    }

    /** The faults of definitions, but for their missing one another. JShell is left with none of them. */
    CellFailure undefined(List<Excerpt> definitions, Set<String> names) {
        List<List<String>> faults = definitions.stream().flatMap(this::faults).toList();
        List<List<String>> own = faults.stream()
                .filter(lines -> MISSING_SYMBOL
                        .matcher(String.join("\n", lines))
                        .results()
                        .noneMatch(missing -> names.contains(symbol(missing.group(1)))))
                .toList();
        List<String> lines =
                (own.isEmpty() ? faults : own).stream().flatMap(List::stream).toList();
        return lines.isEmpty()
                ? at(definitions.get(0), "This does not compile.")
                : new CellFailure(CompilerHints.added(lines));
    }

    /** JShell says where a name is missing only if a definition has another fault too, so this adds one. */
    private Stream<List<String>> faults(Excerpt definition) {
        boolean isType =
                new Syntax(definition.code()).definition().orElseThrow().isType();
        String added = isType ? "; static int $ = null;" : "int $ = null;";
        int end = Syntax.masked(definition.code(), " ").lastIndexOf('}');
        Excerpt spoilt = end < 0 ? definition : definition.inserting(end, added);
        return shell.jshell
                .diagnostics(shell.eval(spoilt).snippet())
                .filter(fault -> fault.isError() && (end < 0 || fault.getStartPosition() < end))
                .map(fault -> fault(spoilt, fault));
    }

    /** The name in the compiler's "variable level" or "method choose(int)". */
    static String symbol(String missing) {
        return missing.replaceAll("^\\w+ +(<.*?>)?|\\(.*", "");
    }

    private List<String> rejected(Snippet snippet) {
        Excerpt excerpt = shell.excerpt(snippet.id()).orElseThrow();
        List<String> lines = new ArrayList<>();
        shell.jshell.diagnostics(snippet).filter(Diag::isError).forEach(fault -> lines.addAll(fault(excerpt, fault)));
        if (snippet instanceof DeclarationSnippet declaration) {
            shell.jshell.unresolvedDependencies(declaration).forEach(needed -> {
                lines.addAll(excerpt.underline(symbol(needed)));
                lines.add(loss(needed).orElse("This needs " + needed + ", which is not defined."));
            });
        }
        return CompilerHints.added(lines);
    }

    private List<String> fault(Excerpt excerpt, Diag fault) {
        List<String> lines = new ArrayList<>(excerpt.underline(fault.getStartPosition(), fault.getEndPosition()));
        List<String> message = fault.getMessage(Locale.ROOT)
                .lines()
                .filter(line -> !line.strip().startsWith("location:"))
                .toList();
        Optional<String> loss =
                message.stream().flatMap(line -> loss(line).stream()).findFirst();
        lines.addAll(loss.map(List::of).orElse(message));
        return lines;
    }

    private Optional<String> loss(String complaint) {
        Matcher variable = MISSING_VARIABLE.matcher(complaint);
        return variable.find() ? Optional.ofNullable(lossesByName.get(variable.group(1))) : Optional.empty();
    }

    private List<String> thrown(Throwable top) {
        List<Throwable> chain = ExceptionUtils.getThrowableList(top);
        Throwable root = chain.get(chain.size() - 1);
        List<String> lines;
        if (root instanceof UnresolvedReferenceException unresolved) {
            lines = new ArrayList<>(rejected(unresolved.getSnippet()));
            lines.add(0, unresolved.getSnippet().name() + " cannot run until this is mended.");
        } else if (isA(top, BadInputException.class)) {
            lines = withOwnFrames("BadInputException: " + (isOutdated(root) ? root : top).getMessage(), root);
        } else {
            lines = isA(top, UndefinedMagicException.class) ? List.of(top.getMessage() + ".") : stacks(chain);
        }
        return lines.stream()
                .map(line -> line.replaceAll(Shell.WRAPPER + "[$.]", ""))
                .toList();
    }

    private static boolean isA(Throwable link, Class<?> type) {
        return link instanceof EvalException thrown
                && thrown.getExceptionClassName().equals(type.getName());
    }

    /** The lines of the user's methods and lambdas that led to it. JShell gives the running statement no name. */
    private List<String> withOwnFrames(String heading, Throwable root) {
        Stream<String> frames = frames(root)
                .filter(frame -> isOwn(frame) && !frame.getMethodName().isEmpty())
                .limit(MOST_FRAMES)
                .map(frame -> "\tat " + place(frame));
        return Stream.concat(Stream.of(heading), frames).toList();
    }

    private List<String> stacks(List<Throwable> chain) {
        List<String> lines = new ArrayList<>();
        String previous = "";
        for (Throwable link : chain) {
            String type = link instanceof EvalException thrown ? thrown.getExceptionClassName() : "";
            String heading =
                    link.getMessage() == null || link.getMessage().isEmpty() ? type : type + ": " + link.getMessage();
            if (!previous.endsWith(heading)) {
                lines.add((previous.isEmpty() ? "" : "Caused by: ") + heading);
            }
            previous = heading;
            // An exception that only adds words to its cause has no frames worth reading.
            if (link.getCause() == null
                    || !heading.endsWith(String.valueOf(link.getCause().getMessage()))) {
                frames(link).limit(MOST_FRAMES).forEach(frame -> lines.add("\tat " + place(frame)));
            }
            Matcher retyped = RETYPED.matcher(heading);
            if (retyped.lookingAt()) {
                lines.add(retyped.group(1) + " has changed its type since this code was compiled. Run its cell again.");
            }
        }
        return lines;
    }

    private static boolean isOutdated(Throwable link) {
        return link.getStackTrace().length > 1
                && link.getStackTrace()[0].getClassName().equals(Relinker.class.getName());
    }

    /** An outdated class's own frame is left out, since JShell places it in the cell of the new version. */
    private static Stream<StackTraceElement> frames(Throwable link) {
        boolean inOldClass =
                isOutdated(link) && link.getStackTrace()[1].getClassName().matches("\\p{L}.*");
        return Arrays.stream(link.getStackTrace())
                .skip(inOldClass ? 2 : 0)
                .filter(frame -> !frame.getClassName().matches("(jdk.internal|fallow.kernel)\\..*"));
    }

    private static boolean isOwn(StackTraceElement frame) {
        return String.valueOf(frame.getFileName()).startsWith("#");
    }

    /** JShell names a snippet's file by its id. */
    private String place(StackTraceElement frame) {
        return shell.excerpt(isOwn(frame) ? String.valueOf(frame.getFileName()).substring(1) : "")
                .map(excerpt -> excerpt.quoteLine(frame.getLineNumber()))
                .orElse(frame.toString());
    }
}
