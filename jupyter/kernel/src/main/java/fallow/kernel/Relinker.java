package fallow.kernel;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import jdk.jshell.MethodSnippet;
import jdk.jshell.VarSnippet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Points compiled code at the notebook's present methods and variables. Otherwise a policy made before its helper was
 * edited would go on calling the old one. Where the type has changed too, the JVM refuses the use.
 */
final class Relinker {
    /** The method that holds a snippet's statements, which never run again. */
    private static final String RAN_ONCE = "do_it$";

    /** Keyed by a variable's name, or a method's name and parameter types. */
    private final Map<String, String> wrappersByMember = new HashMap<>();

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
            }
        });
    }

    /** Gives back the same array if the class is up to date. */
    byte[] relink(byte[] bytecode) {
        var type = new ClassNode();
        new ClassReader(bytecode).accept(type, 0);
        boolean changed = false;
        for (MethodNode method : type.methods) {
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
