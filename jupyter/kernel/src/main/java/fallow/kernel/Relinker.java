package fallow.kernel;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.jshell.MethodSnippet;
import jdk.jshell.VarSnippet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Points compiled code at the notebook's present methods and variables. Otherwise a policy made before its helper was
 * edited would go on calling the old one. Where the type has changed too, the JVM refuses the use. Old code cannot
 * be pointed at an edited class, so the class as it was refuses to make more objects.
 */
public final class Relinker {
    /** The method that holds a snippet's statements, which never run again. */
    private static final String RAN_ONCE = "do_it$";

    private static final String SELF = Type.getInternalName(Relinker.class);
    private static final Pattern DECLARED_TYPE = Pattern.compile("(" + Shell.WRAPPER + ")\\$([^$]+)");

    /** Keyed by a variable's name, or a method's name and parameter types. */
    private final Map<String, String> wrappersByMember = new HashMap<>();

    private final Map<String, String> wrappersByType = new HashMap<>();

    Relinker(Shell shell) {
        shell.declarations().forEach(snippet -> {
            String wrapper = shell.wrapperName(snippet).replace('.', '/');
            if (snippet instanceof VarSnippet) {
                wrappersByMember.put(snippet.name(), wrapper);
            } else if (snippet instanceof MethodSnippet) {
                for (Method method : shell.wrapper(snippet).getDeclaredMethods()) {
                    if (method.getName().equals(snippet.name())) {
                        wrappersByMember.put(key(method.getName(), Type.getMethodDescriptor(method)), wrapper);
                    }
                }
            } else {
                wrappersByType.put(snippet.name(), wrapper);
            }
        });
    }

    /** An outdated class's constructors call this first. */
    @SuppressWarnings("DoNotCallSuggester")
    public static void refuse(String type) {
        throw new IllegalStateException(
                type + " was redefined, and this still uses it as it was. Run the cell that made it again.");
    }

    /** Gives back the same array if the class is up to date. */
    byte[] relink(byte[] bytecode) {
        var type = new ClassNode();
        new ClassReader(bytecode).accept(type, 0);
        boolean changed = false;
        for (MethodNode method : type.methods) {
            if (method.name.equals("<init>")) {
                changed |= guard(type.name, method);
            }
            if (!method.name.equals(RAN_ONCE)) {
                for (AbstractInsnNode instruction : method.instructions) {
                    changed |= relink(instruction);
                }
            }
        }
        if (!changed) {
            return bytecode;
        }
        var writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }

    /** JShell returns to an earlier class if its code is the same, so a guard may also have to go. */
    private boolean guard(String className, MethodNode constructor) {
        Matcher declared = DECLARED_TYPE.matcher(className);
        if (!declared.matches()) {
            return false;
        }
        String type = declared.group(2);
        boolean outdated = !wrappersByType.getOrDefault(type, declared.group(1)).equals(declared.group(1));
        InsnList code = constructor.instructions;
        boolean guarded = code.get(1) instanceof MethodInsnNode call && call.owner.equals(SELF);
        if (outdated && !guarded) {
            code.insert(new MethodInsnNode(Opcodes.INVOKESTATIC, SELF, "refuse", "(Ljava/lang/String;)V"));
            code.insert(new LdcInsnNode(type));
        } else if (guarded && !outdated) {
            code.remove(code.getFirst());
            code.remove(code.getFirst());
        }
        return outdated != guarded;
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
