package fallow.kernel;

import static java.util.stream.Collectors.toSet;

import fallow.kernel.Syntax.Definition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import jdk.jshell.DeclarationSnippet;
import jdk.jshell.Snippet;
import jdk.jshell.VarSnippet;

/**
 * Methods and types that follow one another in a cell, and so may use each other. One that does not compile in the end
 * is taken back, and the version before it stays.
 */
final class Definitions {
    private record Attempt(
            Definition definition, Excerpt excerpt, Snippet snippet, List<DeclarationSnippet> replaced) {}

    /** The compiler takes the class in {@code Radio.create()} for a variable. */
    private static final Pattern MISSING_TYPE = Pattern.compile("class .*|variable \\p{Lu}.*\\p{Ll}.*");

    private final Shell shell;
    private final Explanations explain;
    private final Set<String> wrappersBefore;
    private final List<Attempt> attempts = new ArrayList<>();

    Definitions(Shell shell, Explanations explain) {
        this.shell = shell;
        this.explain = explain;
        wrappersBefore = shell.wrapperNames(unused -> true);
    }

    /** False if it has a fault that no further definition can mend. */
    boolean add(Definition definition, Excerpt excerpt) {
        List<DeclarationSnippet> namesakes = shell.declarations()
                .filter(old -> old.name().equals(definition.name()) && !(old instanceof VarSnippet))
                .toList();
        shell.keepAllBut(old -> namesakes.contains(old) && !isRepeatedBy(definition, old));
        Snippet snippet = shell.evalWhole(excerpt).snippet();
        List<DeclarationSnippet> replaced = namesakes.stream()
                .filter(old -> shell.jshell.status(old) == Snippet.Status.OVERWRITTEN)
                .toList();
        attempts.add(new Attempt(definition, excerpt, snippet, replaced));
        return shell.jshell.status(snippet).isActive();
    }

    private static boolean isRepeatedBy(Definition definition, Snippet old) {
        return !definition.initialises()
                && new Syntax(old.source()).definition().equals(Optional.of(definition));
    }

    /** Throws for those that do not compile, unless they only wait for a declaration that is still to come. */
    void finish(String restOfCell) {
        List<Attempt> failed = new ArrayList<>();
        for (Attempt attempt : attempts) {
            Snippet.Status status = shell.jshell.status(attempt.snippet);
            if (!status.isDefined() && status != Snippet.Status.OVERWRITTEN && !waits(attempt, restOfCell)) {
                failed.add(attempt);
            }
        }
        if (!failed.isEmpty()) {
            Set<String> names =
                    failed.stream().map(each -> each.definition.name()).collect(toSet());
            CellFailure failure =
                    explain.undefined(failed.stream().map(Attempt::excerpt).toList(), names);
            takeBack(failed);
            throw failure;
        }
    }

    /** Classes in two cells may need each other, so a new one may also wait for a class from a later cell. */
    private boolean waits(Attempt attempt, String restOfCell) {
        if (!(attempt.snippet instanceof DeclarationSnippet declaration)) {
            return false;
        }
        List<String> missing = shell.jshell.unresolvedDependencies(declaration).toList();
        List<String> elsewhere =
                missing.stream().filter(each -> !declares(restOfCell, each)).toList();
        boolean mayWait = !missing.isEmpty()
                && elsewhere.stream().allMatch(each -> attempt.replaced.isEmpty() && isUnknownType(each));
        shell.keepAllBut(unused -> false);
        if (!mayWait || !shell.eval(attempt.excerpt).status().isDefined()) {
            return false;
        }
        for (String name : elsewhere.stream().map(Explanations::symbol).toList()) {
            attempt.excerpt.underline(name).forEach(System.out::println);
            System.out.println(attempt.definition.name() + " cannot run until " + name + " is declared.");
        }
        return true;
    }

    private boolean isUnknownType(String missing) {
        return MISSING_TYPE.matcher(missing).matches()
                && attempts.stream().noneMatch(each -> each.definition.name().equals(Explanations.symbol(missing)));
    }

    private static boolean declares(String code, String missing) {
        return Pattern.compile("[\\w>\\]]\\s+" + Pattern.quote(Explanations.symbol(missing)) + "\\b")
                .matcher(Syntax.masked(code, " "))
                .find();
    }

    /** JShell has thrown the old definitions away, and with them whatever needs them. */
    private void takeBack(List<Attempt> failed) {
        shell.keep(wrappersBefore);
        for (Attempt attempt : failed) {
            attempt.replaced.forEach(old -> shell.excerpt(old.id()).ifPresent(shell::eval));
            String name = attempt.definition.name();
            if (shell.jshell.types().noneMatch(type -> type.name().equals(name))) {
                ShellInternals.forgetType(shell.jshell, name);
            }
        }
    }
}
