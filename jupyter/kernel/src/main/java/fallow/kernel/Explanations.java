package fallow.kernel;

import fallow.input.BadInputException;
import fallow.notebook.CompilerHints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

    private List<String> rejected(Snippet snippet) {
        Excerpt excerpt = shell.excerpt(snippet.id()).orElseThrow();
        List<String> lines = new ArrayList<>();
        for (Diag fault :
                shell.jshell.diagnostics(snippet).filter(Diag::isError).toList()) {
            lines.addAll(excerpt.underline(fault.getStartPosition(), fault.getEndPosition()));
            List<String> message = fault.getMessage(Locale.ROOT)
                    .lines()
                    .filter(line -> !line.strip().startsWith("location:"))
                    .toList();
            Optional<String> loss =
                    message.stream().flatMap(line -> loss(line).stream()).findFirst();
            lines.addAll(loss.map(List::of).orElse(message));
        }
        if (snippet instanceof DeclarationSnippet declaration) {
            shell.jshell.unresolvedDependencies(declaration).forEach(needed -> {
                lines.addAll(excerpt.underline(-1, -1).subList(0, 2));
                lines.add(loss(needed).orElse("This needs " + needed + ", which is not defined."));
            });
        }
        return CompilerHints.added(lines);
    }

    private Optional<String> loss(String complaint) {
        Matcher variable = MISSING_VARIABLE.matcher(complaint);
        return variable.find() ? Optional.ofNullable(lossesByName.get(variable.group(1))) : Optional.empty();
    }

    private List<String> thrown(Throwable top) {
        if (top instanceof EvalException thrown
                && thrown.getExceptionClassName().equals(BadInputException.class.getName())) {
            return List.of("BadInputException: " + thrown.getMessage());
        }
        List<String> lines = new ArrayList<>();
        String previous = "";
        for (Throwable link : ExceptionUtils.getThrowableList(top)) {
            if (link instanceof UnresolvedReferenceException unresolved) {
                lines.add(unresolved.getSnippet().name() + " cannot run until this is mended.");
                lines.addAll(rejected(unresolved.getSnippet()));
                continue;
            }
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
                Arrays.stream(link.getStackTrace())
                        .filter(frame -> !frame.getClassName().matches("(jdk.internal|fallow.kernel)\\..*"))
                        .limit(MOST_FRAMES)
                        .forEach(frame -> lines.add("\tat " + place(frame)));
            }
            Matcher retyped = RETYPED.matcher(heading);
            if (retyped.lookingAt()) {
                lines.add(retyped.group(1) + " has changed its type since this code was compiled. Run its cell again.");
            }
        }
        return lines.stream()
                .map(line -> line.replaceAll(Shell.WRAPPER + "[$.]", ""))
                .toList();
    }

    /** JShell names a snippet's file by its id. */
    private String place(StackTraceElement frame) {
        String file = String.valueOf(frame.getFileName());
        return shell.excerpt(file.startsWith("#") ? file.substring(1) : "")
                .map(excerpt -> excerpt.quoteLine(frame.getLineNumber()))
                .orElse(frame.toString());
    }
}
