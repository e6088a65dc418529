package fallow.kernel;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import jdk.jshell.MethodSnippet;
import jdk.jshell.VarSnippet;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Points compiled code at the notebook's present methods and variables. Otherwise a policy made before its helper was
 * edited would go on calling the old one. Where the type has changed too, the JVM refuses the use.
 *
 * <p>Old code cannot be pointed at an edited class: it may hold that class's objects, and has copies of its constants.
 * So the class as it was, and all code that was compiled against it, refuse to run.
 */
public final class Relinker {
    /** A snippet's statements and a class's static initialisers never run again. */
    private static final Set<String> RUN_ONCE = Set.of("do_it$", "<clinit>");

    private final Shell shell;

    /** Keyed by a variable's name, or a method's name and parameter types. */
    private final Map<String, String> wrappersByMember = new HashMap<>();

    /** Every version of every type so far. */
    private final Map<String, String> typesByWrapper = new HashMap<>();

    private final Set<String> presentWrappers = new HashSet<>();

    Relinker(Shell shell) {
        this.shell = shell;
    }

    void relinkAll() {
        presentWrappers.clear();
        shell.declarations().forEach(snippet -> {
            String wrapper = shell.wrapperName(snippet).replace('.', '/');
            presentWrappers.add(wrapper);
            if (snippet instanceof VarSnippet) {
                wrappersByMember.put(snippet.name(), wrapper);
            } else if (snippet instanceof MethodSnippet) {
                for (Method method : shell.wrapper(snippet).getDeclaredMethods()) {
                    if (method.getName().equals(snippet.name())) {
                        wrappersByMember.put(key(method.getName(), Type.getMethodDescriptor(method)), wrapper);
                    }
                }
            } else {
                typesByWrapper.put(wrapper, snippet.name());
            }
        });
        shell.engine.editAll(this::relink);
    }

    /** Outdated code calls this first. */
    @SuppressWarnings("DoNotCallSuggester")
    public static void refuse(String type) {
        throw new IllegalStateException(
                type + " was redefined, and this still uses it as it was. Run the cell that made it again.");
    }

    private byte[] relink(Compiled compiled) {
        Optional<String> outdated = compiled.typeWrappers().stream()
                .filter(wrapper -> typesByWrapper.containsKey(wrapper) && !presentWrappers.contains(wrapper))
                .findFirst()
                .map(typesByWrapper::get);
        ClassNode type = compiled.parsed();
        boolean changed = outdated.isPresent();
        for (MethodNode method : type.methods) {
            if (!RUN_ONCE.contains(method.name) && method.instructions.size() > 0) {
                for (AbstractInsnNode instruction : method.instructions) {
                    changed |= relink(instruction);
                }
                outdated.ifPresent(name -> guard(method, name));
            }
        }
        if (!changed) {
            return compiled.bytes();
        }
        var writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }

    private static void guard(MethodNode method, String outdatedType) {
        var guard = new InsnList();
        var start = new LabelNode();
        guard.add(start);
        // With the method's first line, the error can show which code it is.
        Arrays.stream(method.instructions.toArray())
                .filter(LineNumberNode.class::isInstance)
                .findFirst()
                .ifPresent(first -> guard.add(new LineNumberNode(((LineNumberNode) first).line, start)));
        guard.add(new LdcInsnNode(outdatedType));
        guard.add(new MethodInsnNode(
                Opcodes.INVOKESTATIC, Type.getInternalName(Relinker.class), "refuse", "(Ljava/lang/String;)V"));
        method.instructions.insert(guard);
        method.maxStack = Math.max(1, method.maxStack);
    }

    private boolean relink(AbstractInsnNode instruction) {
        if (instruction instanceof FieldInsnNode use) {
            String before = use.owner;
            use.owner = presentOwner(before, use.name);
            return !use.owner.equals(before);
        }
        if (instruction instanceof MethodInsnNode call) {
            String before = call.owner;
            call.owner = presentOwner(before, key(call.name, call.desc));
            return !call.owner.equals(before);
        }
        return false;
    }

    private String presentOwner(String owner, String member) {
        return Shell.WRAPPER.matcher(owner).matches() ? wrappersByMember.getOrDefault(member, owner) : owner;
    }

    private static String key(String name, String descriptor) {
        return name + descriptor.substring(0, descriptor.indexOf(')'));
    }
}
