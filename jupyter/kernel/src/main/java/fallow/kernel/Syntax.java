package fallow.kernel;

import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** What a snippet declares, as the compiler's parser reads it. */
final class Syntax {
    /** One variable of a declaration. Its {@code code} declares it alone, and has the declaration's layout. */
    record Declarator(String name, String code, int nameStart, boolean inferred) {}

    /**
     * A method or a type.
     *
     * @param meaning its text without comments and layout
     * @param initialises whether defining it again has an effect, because it has static state
     */
    record Definition(String name, boolean isType, String meaning, boolean initialises) {}

    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final JavaFileManager FILES = ClassPath.fresh();
    private static final String BEFORE = "class $ {";

    /** A field cannot be a {@code var}, but the parser reads on. */
    private static final String VAR_AS_FIELD = "compiler.err.restricted.type.not.allowed.here";

    private static final String COMMENT = "/\\*.*?\\*/|//[^\\n]*";
    private static final Pattern LITERAL_OR_COMMENT = Pattern.compile("(?s)\"\"\".*?(?<!\\\\)\"\"\"|"
            + "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"?|'(?:[^'\\\\]|\\\\.)'|//[^\\n]*|/\\*.*?\\*/");
    private static final Pattern UP_TO_NAME = Pattern.compile("(?s)(?:[\\s\\[\\],]+|" + COMMENT + ")*+");
    private static final Pattern VAR = Pattern.compile("(?s)(?:\\s+|" + COMMENT + ")*+var\\b");

    private final String code;
    private final CompilationUnitTree unit;
    private final SourcePositions positions;
    private final List<? extends Tree> members;

    Syntax(String code) {
        this.code = code;
        var file = new SimpleJavaFileObject(URI.create("cell:/Cell.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean unused) {
                return BEFORE + code + "\n}";
            }
        };
        var faults = new DiagnosticCollector<JavaFileObject>();
        var task = (JavacTask) COMPILER.getTask(null, FILES, faults, List.of("-proc:none"), null, List.of(file));
        try {
            unit = task.parse().iterator().next();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        positions = Trees.instance(task).getSourcePositions();
        boolean declares = faults.getDiagnostics().stream()
                .allMatch(fault -> fault.getKind() != Diagnostic.Kind.ERROR || VAR_AS_FIELD.equals(fault.getCode()));
        members = declares ? ((ClassTree) unit.getTypeDecls().get(0)).getMembers() : List.of();
    }

    /** The code with a mask over each character of its literals and comments. */
    static String masked(String code, String mask) {
        return LITERAL_OR_COMMENT
                .matcher(code)
                .replaceAll(found -> mask.repeat(found.group().length()));
    }

    /** Empty unless the snippet declares variables. */
    List<Declarator> declarators() {
        if (members.isEmpty() || !(members.get(0) instanceof VariableTree first)) {
            return List.of();
        }
        Tree type = first.getType();
        while (type instanceof ArrayTypeTree array) {
            type = array.getType();
        }
        Matcher var = VAR.matcher(code).region(Math.max(0, end(first.getModifiers())), code.length());
        boolean inferred = var.lookingAt();
        if (inferred && (members.size() > 1 || first.getInitializer() == null)) {
            return List.of();
        }
        int firstName = nameAfter(inferred ? var.end() : end(type));
        List<Declarator> declarators = new ArrayList<>();
        int nameStart = firstName;
        for (Tree member : members) {
            var variable = (VariableTree) member;
            String name = variable.getName().toString();
            // A declarator ends with its comma or semicolon.
            int end = end(variable) - 1;
            String alone = inferred
                    ? inParentheses(start(variable.getInitializer()), end)
                    : code.substring(0, firstName) + blank(firstName, nameStart) + code.substring(nameStart, end) + ";";
            declarators.add(new Declarator(name, alone, nameStart, inferred));
            nameStart = nameAfter(end);
        }
        return declarators;
    }

    Optional<Definition> definition() {
        Tree member = members.isEmpty() ? null : members.get(0);
        if (member instanceof ClassTree type) {
            return Optional.of(new Definition(type.getSimpleName().toString(), true, type.toString(), hasState(type)));
        }
        return member instanceof MethodTree method
                ? Optional.of(new Definition(method.getName().toString(), false, method.toString(), false))
                : Optional.empty();
    }

    private static boolean hasState(ClassTree type) {
        return type.getMembers().stream()
                .anyMatch(member -> (member instanceof ClassTree nested && hasState(nested))
                        || (member instanceof BlockTree block && block.isStatic())
                        || (member instanceof VariableTree field && isState(field, type)));
    }

    private static boolean isState(VariableTree field, ClassTree owner) {
        Set<Modifier> modifiers = field.getModifiers().getFlags();
        boolean ofInterface = owner.getKind() == Tree.Kind.INTERFACE;
        boolean constant = field.getInitializer() instanceof LiteralTree
                || (field.getInitializer() instanceof NewClassTree made
                        && made.getArguments().isEmpty()
                        && owner.getSimpleName()
                                .contentEquals(made.getIdentifier().toString())
                        && owner.getKind() == Tree.Kind.ENUM);
        return (ofInterface || modifiers.contains(Modifier.STATIC))
                && !(constant && (ofInterface || modifiers.contains(Modifier.FINAL)));
    }

    /** The parenthesis takes the place of the equals sign. */
    private String inParentheses(int start, int end) {
        int equals = code.lastIndexOf('=', start - 1);
        return blank(0, equals) + "(" + blank(equals + 1, start) + code.substring(start, end) + ")";
    }

    private String blank(int from, int to) {
        var blanks = new StringBuilder();
        code.substring(from, to).chars().forEach(c -> blanks.append(c == '\n' ? '\n' : ' '));
        return blanks.toString();
    }

    private int nameAfter(int position) {
        Matcher gap = UP_TO_NAME.matcher(code).region(position, code.length());
        return gap.lookingAt() ? gap.end() : position;
    }

    private int start(Tree tree) {
        return (int) positions.getStartPosition(unit, tree) - BEFORE.length();
    }

    private int end(Tree tree) {
        return (int) positions.getEndPosition(unit, tree) - BEFORE.length();
    }
}
