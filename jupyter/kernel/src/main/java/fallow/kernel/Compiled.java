package fallow.kernel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toCollection;

import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** A class as JShell compiled it. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Compiled(byte[] bytes) {
    private static final Pattern DECLARED_TYPE = Pattern.compile("(" + Shell.WRAPPER + ")\\$\\D");

    ClassNode parsed() {
        var type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        return type;
    }

    /** The wrappers of the notebook's types that it uses. The compiler lists even one whose constant it copied. */
    Set<String> typeWrappers() {
        return DECLARED_TYPE
                .matcher(new String(bytes, ISO_8859_1))
                .results()
                .map(type -> type.group(1))
                .collect(toCollection(TreeSet::new));
    }

    /** Whether it has fields that its own code fills. A record's components are given by whoever makes it. */
    boolean hasState() {
        ClassNode type = parsed();
        boolean isRecord = "java/lang/Record".equals(type.superName);
        return type.fields.stream().anyMatch(field -> !isRecord || (field.access & Opcodes.ACC_STATIC) != 0);
    }
}
