package fallow.kernel;

import java.lang.reflect.Field;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import jdk.jshell.VarSnippet;
import org.jspecify.annotations.Nullable;

/** The notebook's variables. JShell knows each without its initialiser, so that only its type can affect it. */
final class Variables {
    private record Variable(VarSnippet snippet, Field field, String type) {}

    private static final Pattern WILDCARD_INTERSECTION = Pattern.compile("\\? \\w+ [\\w.]+(<[^&]*>)?&");

    /** As in {@code List.of(dqn(), ppo())}, which JShell cannot infer from a holder. Their first interface has to do. */
    private static final Pattern RECORDS_AS_ARGUMENT = Pattern.compile("(?<=[<,])Record&([\\w.]+)[\\w.&]*(?=[,>])");

    private final Shell shell;
    private final Map<String, Variable> byName = new HashMap<>();
    private final Map<String, String> lossesByName = new HashMap<>();

    Variables(Shell shell) {
        this.shell = shell;
    }

    /** A live view of the variables that are gone, each with a sentence that says why. */
    Map<String, String> lossesByName() {
        return Collections.unmodifiableMap(lossesByName);
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    /** Moves a hidden variable's value into the named one, and says whether that had to be declared anew. */
    boolean assign(String name, VarSnippet holder) {
        Field from = shell.field(holder);
        Optional<String> spelling = spell(holder);
        String type = spelling.orElse(holder.typeName());
        Variable old = byName.get(name);
        if (old != null && old.type.equals(type) && old.field.getGenericType().equals(from.getGenericType())) {
            copy(from, old.field);
            discard(holder);
            return false;
        }
        shell.keepAllBut(edited -> edited instanceof VarSnippet && edited.name().equals(name));
        String code = spelling.isPresent() ? type + " " + name + ";" : "var " + name + " = " + holder.name() + ";";
        SnippetEvent declared = shell.eval(new Excerpt(new Cell(0, code), 0, code));
        if (!(declared.snippet() instanceof VarSnippet snippet)
                || !declared.status().isDefined()) {
            throw new CellFailure(List.of(name + " needs a written type, since " + type + " cannot be one."));
        }
        Field field = shell.field(snippet);
        copy(from, field);
        clear(from);
        if (spelling.isPresent()) {
            discard(holder);
        }
        byName.put(name, new Variable(snippet, field, type));
        lossesByName.remove(name);
        return true;
    }

    /**
     * A holder's type with its packages, so that no later import can change its meaning. Empty for an anonymous class
     * or an intersection, which JShell must infer from the holder. Where it cannot, one of the types has to do.
     */
    private Optional<String> spell(VarSnippet holder) {
        String binary = shell.field(holder).getGenericType().getTypeName();
        String erased = binary.replaceAll(Shell.WRAPPER + "\\$", "").replace('$', '.');
        String full = holder.typeName();
        if (binary.contains("$anonymous$")) {
            return Optional.empty();
        }
        if (!full.contains("&")) {
            return Optional.of(erased);
        }
        String narrowed = RECORDS_AS_ARGUMENT.matcher(full).replaceAll("$1");
        if (!narrowed.contains("&")) {
            return Optional.of(narrowed);
        }
        if (!WILDCARD_INTERSECTION.matcher(full).find()
                && shell.jshell.types().noneMatch(own -> mentions(full, own.name()))) {
            return Optional.empty();
        }
        // What two records share is their interface.
        String shared = full.replaceAll("\\bRecord&", "");
        return Optional.of(shared.contains("&") ? erased : shared);
    }

    private static boolean mentions(String type, String simpleName) {
        return Pattern.compile("(?<![.\\w])" + Pattern.quote(simpleName) + "(?!\\w)")
                .matcher(type)
                .find();
    }

    /** Frees a hidden variable's value, and spares later snippets its import. */
    void discard(VarSnippet hidden) {
        clear(shell.field(hidden));
        shell.jshell.drop(hidden);
    }

    private static void clear(Field field) {
        if (!field.getType().isPrimitive()) {
            copy(null, field);
        }
    }

    /** Carries each value into its variable as JShell now has it, or else removes the variable. */
    void review(Set<String> redefinedTypes) {
        for (Variable variable : List.copyOf(byName.values())) {
            VarSnippet snippet = variable.snippet;
            Optional<String> redefined = redefinedTypes.stream()
                    .filter(type -> mentions(variable.type, type))
                    .findFirst();
            if (redefined.isPresent()) {
                lose(variable, "its class " + redefined.get() + " was redefined");
            } else if (shell.jshell.status(snippet) != Snippet.Status.VALID
                    || !shell.field(snippet).getGenericType().equals(variable.field.getGenericType())) {
                lose(variable, "its type " + snippet.typeName() + " changed");
            } else if (!shell.field(snippet).equals(variable.field)) {
                copy(variable.field, shell.field(snippet));
                byName.put(snippet.name(), new Variable(snippet, shell.field(snippet), variable.type));
            }
        }
    }

    private void lose(Variable variable, String when) {
        String name = variable.snippet.name();
        byName.remove(name);
        lossesByName.put(name, name + " lost its value when " + when + ". Run the cell that declares it again.");
        shell.drop(variable.snippet);
    }

    private static void copy(@Nullable Field from, Field to) {
        try {
            to.set(null, from == null ? null : from.get(null));
        } catch (IllegalAccessException impossible) {
            throw new LinkageError("a variable is closed to the kernel", impossible);
        }
    }
}
