package fallow.kernel;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import fallow.kernel.Syntax.Definition;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jdk.jshell.ImportSnippet;
import jdk.jshell.MethodSnippet;
import jdk.jshell.Snippet;
import jdk.jshell.TypeDeclSnippet;
import jdk.jshell.VarSnippet;
import org.apache.commons.lang3.StringUtils;

/**
 * What cells need not import. Each name is imported singly, since in Java that outranks a cell's wildcard. But it
 * would clash with the cell's own declaration or single import, so it is taken out just before one is compiled.
 */
final class Imports {
    private record Import(boolean isStatic, String owner, String name) {
        String code() {
            return "import " + (isStatic ? "static " : "") + owner + "." + name + ";";
        }
    }

    /** JShell knows a snippet by its first import, so with this one first, each version replaces the last. */
    private static final String FIRST = "import " + FallowKernel.class.getName() + ";";

    private static final Pattern IMPORT = Pattern.compile("\\s*import\\s+(static\\s+)?([\\w.]+)\\.(\\w+|\\*)");
    private static final Pattern TYPE_NAME = Pattern.compile("(?<![.\\w])[A-Z]\\w*");
    private static final Pattern DECLARED_TYPE = Pattern.compile("\\b(?:class|record|interface|enum)\\s+(\\w+)");

    private final Shell shell;
    private final PublicTypes others;
    private final Map<String, Import> byName = new TreeMap<>();
    private final Set<String> lookedUp = new HashSet<>();
    private final Set<String> addedWhenNamed = new HashSet<>();
    private List<Import> inForce = List.of();

    /** Takes the lines of {@code imports.txt}. */
    Imports(Shell shell, List<String> list, PublicTypes others) {
        this.shell = shell;
        this.others = others;
        for (String line : list) {
            if (!line.isBlank() && !line.startsWith("#")) {
                String[] words = line.split(":? +", -1);
                Arrays.stream(words).skip(1).forEach(name -> addListed(words[0], name));
            }
        }
        update(Optional.empty());
    }

    private void addListed(String owner, String name) {
        boolean ofClass = owner.matches(".*\\.[A-Z]\\w*");
        if (!name.equals("*")) {
            byName.put(name, new Import(ofClass, owner, name));
        } else if (ofClass) {
            addMethods(PublicTypes.load(owner).orElseThrow());
        } else {
            others.addPackage(owner);
        }
    }

    private void addMethods(Class<?> owner) {
        Arrays.stream(owner.getMethods())
                .filter(method -> Modifier.isStatic(method.getModifiers()))
                .forEach(method -> byName.put(method.getName(), new Import(true, owner.getName(), method.getName())));
    }

    /** Imports what the snippet needs, and makes room for what it declares or imports itself. */
    void prepare(Excerpt snippet, Syntax syntax) {
        Matcher imported = IMPORT.matcher(Syntax.masked(snippet.code(), " "));
        if (!imported.lookingAt()) {
            addUnknownTypes(snippet.code(), snippet.cell().text());
            Optional<String> declared = syntax.definition()
                    .filter(own -> own.isType() || isMethodName(own.name()))
                    .map(Definition::name);
            declared.ifPresent(this::takeOverImport);
            update(declared);
        } else if (imported.group(3).equals("*")) {
            makeRoomForWildcard(imported.group(2), imported.group(1) != null);
            update(Optional.empty());
        } else {
            dropOwnType(imported.group(2), imported.group(3));
            update(Optional.of(imported.group(3)).filter(unused -> differs(imported.group(2), imported.group(3))));
        }
    }

    /** For help on a cell that has not run yet. */
    void prepareToRead(String cell) {
        addUnknownTypes(cell, cell);
        update(Optional.empty());
    }

    private void addUnknownTypes(String code, String cell) {
        Set<String> declared = declaredTypes(cell);
        for (Matcher names = TYPE_NAME.matcher(Syntax.masked(code, " ")); names.find(); ) {
            String name = names.group();
            if (!byName.containsKey(name) && !declared.contains(name) && lookedUp.add(name)) {
                others.named(name).filter(unused -> !resolves(name)).ifPresent(type -> {
                    byName.put(name, new Import(false, type.getPackageName(), name));
                    addedWhenNamed.add(name);
                });
            }
        }
    }

    private static Set<String> declaredTypes(String code) {
        return DECLARED_TYPE
                .matcher(Syntax.masked(code, " "))
                .results()
                .map(type -> type.group(1))
                .collect(toSet());
    }

    private void makeRoomForWildcard(String owner, boolean isStatic) {
        // Such a type was a guess, perhaps made because this very import was missing.
        for (String name : List.copyOf(addedWhenNamed)) {
            if (differs(owner, name) && resolves(owner + "." + name)) {
                addedWhenNamed.remove(name);
                byName.remove(name);
            }
        }
        // Whoever imports Association.* means its dqn(). The usual one would run too, with other settings.
        if (isStatic && owner.startsWith("fallow.")) {
            PublicTypes.load(owner).ifPresent(this::addMethods);
        }
    }

    /** A cell that imports what it already had changes nothing. */
    private boolean differs(String owner, String name) {
        Import present = byName.get(name);
        return present == null || !present.owner.equals(owner);
    }

    private static String owner(ImportSnippet snippet) {
        return StringUtils.substringBeforeLast(snippet.fullname(), ".");
    }

    private boolean resolves(String type) {
        return shell.analysis().analyzeType(type + ".class", 0) != null;
    }

    /** An earlier cell's single import of the name then gives way like a listed one. */
    private void takeOverImport(String name) {
        for (ImportSnippet own :
                shell.jshell.imports().filter(own -> own.name().equals(name)).toList()) {
            byName.put(name, new Import(own.isStatic(), owner(own), name));
            enforce(Stream.concat(inForce.stream(), Stream.of(byName.get(name))).toList());
            shell.drop(own);
        }
    }

    /** With both a class and an import of one name, no later snippet would compile. */
    private void dropOwnType(String owner, String name) {
        shell.jshell
                .types()
                .filter(own -> own.name().equals(name) && resolves(owner + "." + name))
                .findAny()
                .ifPresent(shell::drop);
    }

    /** A name comes back here if the declaration or import that claimed it has failed. */
    private void update(Optional<String> claimed) {
        Set<String> own = ownNames();
        claimed.ifPresent(own::add);
        enforce(byName.values().stream()
                .filter(single -> !own.contains(single.name))
                .toList());
    }

    private void enforce(List<Import> wanted) {
        if (!wanted.equals(inForce)) {
            inForce.stream()
                    .filter(old -> !wanted.contains(old) && !isMethodName(old.name))
                    .forEach(this::spellOutInEarlierCode);
            shell.importAll(wanted.stream().map(Import::code).collect(joining("", FIRST, "")));
            inForce = wanted;
        }
    }

    /** JShell would compile that code again with the name's new meaning, and its classes' objects would be lost. */
    private void spellOutInEarlierCode(Import type) {
        for (Snippet old :
                shell.declarations().filter(old -> !(old instanceof VarSnippet)).toList()) {
            Excerpt original = shell.excerpt(old.id()).orElseThrow();
            var code = new StringBuilder(original.code());
            for (Matcher names = TYPE_NAME.matcher(Syntax.masked(original.code(), " ")); names.find(); ) {
                if (names.group().equals(type.name)) {
                    code.insert(names.start() + code.length() - original.code().length(), type.owner + ".");
                }
            }
            if (code.length() > original.code().length()
                    && !declaredTypes(original.code()).contains(type.name)) {
                shell.keepAllBut(unused -> false);
                if (!shell.eval(original.reading(code.toString())).status().isDefined()) {
                    shell.eval(original);
                }
            }
        }
    }

    private Set<String> ownNames() {
        return Stream.of(
                        shell.jshell.types().map(TypeDeclSnippet::name),
                        shell.jshell.methods().map(MethodSnippet::name).filter(Imports::isMethodName),
                        shell.jshell
                                .imports()
                                .filter(own -> differs(owner(own), own.name()))
                                .map(ImportSnippet::name))
                .flatMap(names -> names)
                .collect(toCollection(HashSet::new));
    }

    /** Types and methods have separate names in Java, and those that are imported here differ in their first letter. */
    private static boolean isMethodName(String name) {
        return Character.isLowerCase(name.charAt(0));
    }
}
