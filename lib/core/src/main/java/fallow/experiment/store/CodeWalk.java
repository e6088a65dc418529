package fallow.experiment.store;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ClassUtils;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Adds to a digest each of the user's methods that can run, and each static variable that they use. Cells and lambdas
 * are numbered in the order met, since their real names depend on what else a kernel has compiled.
 */
final class CodeWalk {
    private static final Pattern CELL = Pattern.compile("REPL/\\$JShell\\$\\d+[A-Z]*");

    private final Fingerprints sources;
    private final Digest digest;
    private final ValueWalk values;
    private final Deque<Runnable> pending = new ArrayDeque<>();
    private final Set<Object> seen = new HashSet<>();
    private final Set<Library> libraries = EnumSet.noneOf(Library.class);
    private final Map<String, Integer> numbers = new HashMap<>();

    CodeWalk(Fingerprints sources, Digest digest, ValueWalk values) {
        this.sources = sources;
        this.digest = digest;
        this.values = values;
    }

    /** Adds all that was met, and all that this leads to. Tells whether there was any code of the user's. */
    boolean finish() {
        while (!pending.isEmpty()) {
            pending.remove().run();
        }
        libraries.remove(Library.CORE); // which every key has, as its build
        libraries.forEach(library -> digest.add(library.digest()));
        return !seen.isEmpty();
    }

    /** Every type that is met comes by here, so this is where the walk learns which modules are in use. */
    boolean isUsers(Class<?> type) {
        Library.of(type).ifPresent(libraries::add);
        return !Library.isJdk(type) && Library.of(type).isEmpty();
    }

    String name(Class<?> type) {
        return renamed(Type.getInternalName(type));
    }

    /** An object of this type exists, so any of its instance methods may be called, also by a library. */
    void instanceOf(Class<?> type) {
        if (!isUsers(type)) {
            return;
        }
        once(type, () -> {
            digest.add("class " + name(type));
            for (Class<?> parent : ClassUtils.hierarchy(type, ClassUtils.Interfaces.INCLUDE)) {
                digest.add(name(parent));
                instanceOf(parent);
            }
            for (MethodNode method : sources.classes.of(type).methods) {
                boolean onlyByName = (method.access & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)) != 0;
                if (!onlyByName && !method.name.equals("<init>")) {
                    once(method, () -> add(type, method));
                }
            }
        });
    }

    void lambda(Class<?> host, Handle body) {
        var names = new References(host);
        if (isUsers(host)) {
            var renamed = (Handle) names.mapValue(body);
            digest.add(renamed.getTag() + renamed.getOwner() + "." + renamed.getName() + renamed.getDesc());
        } else {
            digest.add(body.toString());
        }
    }

    private void once(Object member, Runnable addition) {
        if (seen.add(member)) {
            pending.add(addition);
        }
    }

    private void add(Class<?> owner, MethodNode method) {
        if (Modifier.isNative(method.access)) {
            throw new UntraceableException("it can run native code in " + owner.getName());
        }
        var writer = new ClassWriter(0);
        var renamer = new ClassRemapper(writer, new References(owner));
        renamer.visit(Opcodes.V17, 0, Type.getInternalName(owner), null, null, null);
        // Writing a method changes its labels.
        synchronized (sources.classes) {
            method.accept(renamer);
        }
        digest.add(writer.toByteArray());
        for (AbstractInsnNode step : method.instructions.toArray()) {
            if (step instanceof InvokeDynamicInsnNode site
                    && Type.getReturnType(site.desc).getSort() == Type.OBJECT) {
                instanceOf(ClassFiles.named(Type.getReturnType(site.desc).getInternalName(), owner));
            }
        }
    }

    private void call(Class<?> owner, String name, String descriptor) {
        if (name.equals("<init>")) {
            instanceOf(owner);
        }
        for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
            if (!isUsers(type)) {
                sources.calls.requirePure(type, name, descriptor);
                return;
            }
            Class<?> declarer = type;
            MethodNode method = sources.classes.declared(type, name, descriptor).orElse(null);
            if (method != null) {
                once(method, () -> add(declarer, method));
                return;
            }
        }
    }

    private void use(Class<?> owner, String name) {
        for (Class<?> type : ClassUtils.hierarchy(owner, ClassUtils.Interfaces.INCLUDE)) {
            for (Field field : isUsers(type) ? List.of(type.getDeclaredFields()) : List.<Field>of()) {
                if (field.getName().equals(name) && Modifier.isStatic(field.getModifiers())) {
                    once(field, () -> {
                        digest.add(name(type) + "." + name);
                        values.field(field, null);
                    });
                }
            }
        }
    }

    private String renamed(String internalName) {
        return CELL.matcher(internalName).replaceFirst(cell -> "cell" + number(cell.group()));
    }

    private int number(String name) {
        return numbers.computeIfAbsent(name, unseen -> numbers.size());
    }

    /** Renames what a method refers to, and so hears of each reference. */
    private final class References extends Remapper {
        private final Class<?> user;

        References(Class<?> user) {
            super(Opcodes.ASM9);
            this.user = user;
        }

        @Override
        public String map(String internalName) {
            return renamed(internalName);
        }

        @Override
        public String mapMethodName(String owner, String name, String descriptor) {
            if (!owner.startsWith("[")) {
                call(ClassFiles.named(owner, user), name, descriptor);
            }
            return name.startsWith("lambda$") ? "lambda" + number(owner + "." + name) : name;
        }

        @Override
        public String mapFieldName(String owner, String name, String descriptor) {
            use(ClassFiles.named(owner, user), name);
            return name;
        }

        @Override
        public Object mapValue(Object constant) {
            // From a class literal, a library can get an enum's constants.
            if (constant instanceof Type literal && literal.getSort() == Type.OBJECT) {
                Class<?> type = ClassFiles.named(literal.getInternalName(), user);
                if (isUsers(type) && type.isEnum()) {
                    once(List.of(type), () -> values.add(type.getEnumConstants()));
                }
            }
            return super.mapValue(constant);
        }
    }
}
