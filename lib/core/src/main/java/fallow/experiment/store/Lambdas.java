package fallow.experiment.store;

import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Finds the method that holds a lambda's body. The lambda's own class has no bytecode that could be read. */
final class Lambdas {
    private static final String MARK = "$$Lambda";

    private Lambdas() {}

    static boolean isLambda(Class<?> type) {
        return type.isSynthetic() && type.getName().contains(MARK);
    }

    /** The class in which the lambda is written. */
    static Class<?> host(Class<?> lambda) {
        return ClassFiles.named(lambda.getName().substring(0, lambda.getName().lastIndexOf(MARK)), lambda);
    }

    static Handle body(Object lambda, ClassFiles classes) {
        return lambda instanceof Serializable ? declaredBody(lambda) : onlyPossibleBody(lambda.getClass(), classes);
    }

    private static Handle declaredBody(Object lambda) {
        try {
            Method describe = lambda.getClass().getDeclaredMethod("writeReplace");
            describe.setAccessible(true);
            var about = (SerializedLambda) describe.invoke(lambda);
            return new Handle(
                    about.getImplMethodKind(),
                    about.getImplClass(),
                    about.getImplMethodName(),
                    about.getImplMethodSignature(),
                    false);
        } catch (ReflectiveOperationException fault) {
            throw new UntraceableException("one of its lambdas cannot be read");
        }
    }

    /** Any other lambda is known only where its class has no second one of that interface with such captures. */
    private static Handle onlyPossibleBody(Class<?> lambda, ClassFiles classes) {
        Class<?> face = lambda.getInterfaces()[0];
        List<String> captured = Arrays.stream(lambda.getDeclaredFields())
                .map(Field::getType)
                .map(Type::getDescriptor)
                .sorted()
                .toList();
        List<Handle> bodies = classes.of(host(lambda)).methods.stream()
                .flatMap(method -> Arrays.stream(method.instructions.toArray()))
                .filter(InvokeDynamicInsnNode.class::isInstance)
                .map(InvokeDynamicInsnNode.class::cast)
                .filter(site -> site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
                        && Type.getReturnType(site.desc).equals(Type.getType(face))
                        && Arrays.stream(Type.getArgumentTypes(site.desc))
                                .map(Type::getDescriptor)
                                .sorted()
                                .toList()
                                .equals(captured))
                .map(site -> (Handle) site.bsmArgs[1])
                .distinct()
                .toList();
        if (bodies.size() != 1) {
            throw new UntraceableException("its " + face.getSimpleName() + " cannot be told from another written beside"
                    + " it; make it Serializable, or in a notebook give it a statement of its own");
        }
        return bodies.get(0);
    }
}
