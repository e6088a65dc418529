package fallow.experiment.store;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Which library methods a user's code may call: those whose answer depends on their arguments alone. */
final class Calls {
    /** Matched against {@code owner.name(descriptor)}. What is not listed, such as the clock, counts as unknown. */
    private static final Pattern PURE_JDK = Pattern.compile(String.join(
            "|",
            "java/lang/(Object|Record|Enum[$\\w]*|Comparable|Iterable|Runnable|Throwable|\\w*Exception|\\w*Error)\\.",
            "java/lang/(String\\w*|CharSequence|Character|Boolean|Number|Byte|Short|Integer|Long|Float|Double)\\.",
            "java/lang/(Math\\.|StrictMath\\.|System\\.arraycopy|Thread\\.(sleep|currentThread|\\w*nterrupt))",
            "java/lang/(runtime/|constant/|invoke/(LambdaMetafactory|StringConcatFactory|ConstantBootstraps)\\.)",
            "java/util/(?!Scanner|ServiceLoader|\\w*Bundle|Date|\\w*Calendar|Time|UUID|Formatter)[$\\w]+\\.",
            "java/util/(function/|stream/|regex/|random/|concurrent/(atomic/|Concurrent|Callable|TimeUnit))",
            "java/math/|java/time/Duration\\.|java/io/PrintStream\\.(print|format|flush)"));

    /**
     * The same for the numerical libraries. Their other parts seed themselves from the clock, or share one generator
     * among all runs.
     */
    private static final Pattern PURE_LIBRARY = Pattern.compile(String.join(
            "|",
            "org/(ejml|jtransforms|apache/commons/(numbers|statistics))/",
            "org/apache/commons/rng/(sampling/|core/|UniformRandomProvider)",
            "org/apache/commons/math3/(analysis|complex|distribution|fraction|linear|special|stat|transform|util)/",
            "org/apache/commons/math3/random/(Well\\w+|MersenneTwister|\\w*Random|(JDK)?RandomGenerator|BitsStream\\w+)\\.",
            "org/deeplearning4j/nn/(conf|weights)/|org/nd4j/linalg/(activations|learning/config|lossfunctions|schedule)/",
            "tech/tablesaw/(aggregate|api|columns|selection|table)/"));

    private static final Pattern UNSEEDED_OR_OUTSIDE = Pattern.compile(String.join(
            "|",
            "Math\\.random\\(|Random\\.<init>\\(\\)|Collections\\.shuffle\\(Ljava/util/List;\\)",
            "RandomGenerator\\w*\\.(getDefault|of|create)\\(",
            "math3/random/\\w+\\.<init>\\(\\)|MathArrays\\.shuffle\\([^L]*\\)|Microsphere|NaturalRanking|stat/inference/Kolmogorov",
            "math3/distribution/\\w+\\.<init>\\((?!Lorg/apache/commons/math3/random/)",
            "tablesaw/.*\\.(\\w*[sS]ample|\\w*Random)\\w*\\(",
            "lang/(Object|Enum)\\.hashCode|toIdentityString|(Identity|Weak)HashMap|\\.parallel(Stream)?\\(|Locale\\.\\w+Default",
            "java/lang/\\w+\\.get(Integer|Long|Boolean)\\(",
            "/io/(?!Serializable|PrintStream)|java/nio/(file|channels)/|java/net/"));
    private static final Pattern OPENS_FILE = Pattern.compile("java/(nio/file/\\w+|io/\\w*File\\w*|net/UR[LI])");

    private final ClassFiles classes;
    private final Set<String> allowed = ConcurrentHashMap.newKeySet();

    Calls(ClassFiles classes) {
        this.classes = classes;
    }

    void requirePure(Class<?> owner, String name, String descriptor) {
        String call = Type.getInternalName(owner) + "." + name + descriptor;
        if (allowed.contains(call)) {
            return;
        }
        boolean pure = Library.isJdk(owner)
                ? PURE_JDK.matcher(call).lookingAt()
                : (Library.isFallow(owner) || PURE_LIBRARY.matcher(call).lookingAt())
                        && !opensNamedFile(owner, name, descriptor, new HashSet<>());
        if (!pure || UNSEEDED_OR_OUTSIDE.matcher(call).find()) {
            String shown = name.equals("<init>") ? "new " + owner.getSimpleName() : owner.getSimpleName() + "." + name;
            throw new UntraceableException("it calls " + shown + ", whose answer may differ next time");
        }
        allowed.add(call);
    }

    /** Follows a text argument through the library, to see whether it may be a file's name. */
    private boolean opensNamedFile(Class<?> owner, String name, String descriptor, Set<List<Object>> seen) {
        if (Library.isJdk(owner)) {
            return OPENS_FILE.matcher(Type.getInternalName(owner)).matches();
        } else if (!descriptor.matches(".*Ljava/lang/String;.*\\).*") || !seen.add(List.of(owner, name, descriptor))) {
            return false;
        }
        MethodNode method = classes.declared(owner, name, descriptor).orElse(null);
        if (method == null) {
            return owner.getSuperclass() != null && opensNamedFile(owner.getSuperclass(), name, descriptor, seen);
        }
        for (AbstractInsnNode step : method.instructions.toArray()) {
            if (step instanceof MethodInsnNode call
                    && !call.owner.startsWith("[")
                    && opensNamedFile(ClassFiles.named(call.owner, owner), call.name, call.desc, seen)) {
                return true;
            }
        }
        return false;
    }
}
