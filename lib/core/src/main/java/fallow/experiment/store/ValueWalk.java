package fallow.experiment.store;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Adds to a digest a value and all that it holds, field by field, whatever JSON would leave out. */
final class ValueWalk {
    private static final int MAX_DEPTH = 200;
    private static final long MAX_VALUES = 50_000_000;

    /** The JDK's types whose text says all about them. */
    private static final List<Class<?>> AS_TEXT = List.of(
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class,
            AtomicInteger.class,
            AtomicLong.class,
            String.class,
            StringBuilder.class,
            Boolean.class,
            Character.class,
            OptionalInt.class,
            OptionalLong.class,
            OptionalDouble.class,
            TemporalAccessor.class,
            TemporalAmount.class,
            Locale.class);

    /**
     * The JDK's maps, sets and queues whose entries and comparator say all about them. Others hide more: the defaults of
     * a {@code Properties}, the order behind an unmodifiable view, or a queue's capacity.
     */
    private static final Predicate<String> IS_PLAIN_COLLECTION = Pattern.compile(
                    "java\\.util\\.((Linked)?Hash(Map|Set)|Tree(Map|Set)|EnumMap"
                            + "|\\w+EnumSet|ArrayDeque|concurrent\\.ConcurrentHashMap|ImmutableCollections\\$\\w+|Collections\\$(Empty|Singleton)\\w+)")
            .asMatchPredicate();

    private final Fingerprints sources;
    private final Digest digest = new Digest();
    private final CodeWalk code;
    private final IdentityHashMap<Object, Integer> seen = new IdentityHashMap<>();
    private boolean namesFiles;
    private int depth;
    private long count;

    ValueWalk(Fingerprints sources) {
        this.sources = sources;
        this.code = new CodeWalk(sources, digest, this);
    }

    Fingerprint fingerprint(Object value) {
        add(value);
        boolean hasCode = code.finish();
        return new Fingerprint(digest.hex(), hasCode || namesFiles);
    }

    void add(@Nullable Object value) {
        if (++depth > MAX_DEPTH || ++count > MAX_VALUES) {
            throw new UntraceableException("its values are too many or nested too deeply");
        }
        if (value == null) {
            digest.add("null");
        } else if (value instanceof Enum<?> constant && !code.isUsers(constant.getDeclaringClass())) {
            digest.add(constant.getDeclaringClass().getName() + "." + constant.name());
        } else if (!value.getClass().isArray() && Library.isJdk(value.getClass())) {
            addJdkValue(value);
        } else if (value instanceof List<?> list && Library.isFallow(list.getClass())) {
            addAll("list", list);
        } else if (value instanceof Record || isNew(value)) {
            addObject(value);
        }
        depth--;
    }

    void field(Field field, @Nullable Object owner) {
        try {
            if (!field.trySetAccessible()) {
                throw closed(field.getDeclaringClass());
            }
            add(field.get(owner));
        } catch (IllegalAccessException | LinkageError fault) {
            throw closed(field.getDeclaringClass());
        }
    }

    /** An object met before is added as its number, which also ends cycles. */
    private boolean isNew(Object value) {
        Integer number = seen.putIfAbsent(value, seen.size());
        if (number != null) {
            digest.add("again " + number);
        }
        return number == null;
    }

    @SuppressWarnings("EnumOrdinal") // the user's code may depend on it
    private void addObject(Object value) {
        Class<?> type = value.getClass();
        if (value instanceof Object[] array) {
            addAll(code.name(type), Arrays.asList(array));
        } else if (type.isArray()) {
            digest.add("primitives").addPrimitives(value);
        } else if (Lambdas.isLambda(type)) {
            digest.add("lambda");
            code.lambda(Lambdas.host(type), Lambdas.body(value, sources.classes));
            for (Class<?> face : type.getInterfaces()) {
                digest.add(code.name(face));
                code.instanceOf(face);
            }
            addFields(value);
        } else {
            digest.add("object " + code.name(type));
            code.instanceOf(type);
            if (value instanceof Enum<?> constant) {
                digest.add(constant.ordinal() + " " + constant.name());
            }
            addFields(value);
        }
    }

    private void addFields(Object value) {
        for (Class<?> type = value.getClass(); type != null && type != Enum.class; type = type.getSuperclass()) {
            Field[] fields = type.getDeclaredFields();
            Arrays.sort(fields, Comparator.comparing(Field::getName));
            for (Field field : fields) {
                boolean cache = Modifier.isTransient(field.getModifiers()) && Library.isFallow(type);
                if (!cache && !Modifier.isStatic(field.getModifiers())) {
                    digest.add(field.getName());
                    field(field, value);
                }
            }
        }
        digest.add("end");
    }

    private void addJdkValue(Object value) {
        Class<?> type = value.getClass();
        if (AS_TEXT.stream().anyMatch(kind -> kind.isInstance(value))) {
            digest.add(type.getName()).add(value.toString());
        } else if (value instanceof Class<?> named && !named.isEnum()) { // an enum's constants can hold state
            digest.add("type " + code.name(named));
            code.instanceOf(named);
        } else if (value instanceof BitSet bits) {
            digest.add("bits").add(bits.toByteArray());
        } else if (value instanceof Optional<?> optional) {
            addAll("optional", optional.stream().toList());
        } else if (value instanceof Path file) {
            addFile(file);
        } else if (value instanceof List<?> list) {
            addAll("list", list);
        } else if (value instanceof Map<?, ?> map && IS_PLAIN_COLLECTION.test(type.getName())) {
            addAll(type.getName(), inStableOrder(type, map.entrySet()));
            add(map instanceof SortedMap<?, ?> sorted ? sorted.comparator() : null);
        } else if (value instanceof Map.Entry<?, ?> entry) {
            addAll("entry", Arrays.asList(entry.getKey(), entry.getValue()));
        } else if (value instanceof Collection<?> collection && IS_PLAIN_COLLECTION.test(type.getName())) {
            addAll(type.getName(), inStableOrder(type, collection));
            add(collection instanceof SortedSet<?> sorted ? sorted.comparator() : null);
        } else {
            throw closed(type);
        }
    }

    private void addAll(String kind, Collection<?> entries) {
        digest.add(kind + " of " + entries.size());
        entries.forEach(this::add);
    }

    /** {@code Set.of} and {@code Map.of} shuffle their entries anew in each process. */
    private static Collection<?> inStableOrder(Class<?> type, Collection<?> entries) {
        if (!type.getName().startsWith("java.util.ImmutableCollections$")) {
            return entries;
        }
        return entries.stream()
                .sorted(Comparator.comparing(entry ->
                        String.valueOf(entry instanceof Map.Entry<?, ?> pair ? pair.getKey() : entry)))
                .toList();
    }

    /** The name counts, since recorders put settings in it. The folder does not, so that a project can move. */
    private void addFile(Path file) {
        if (file.toString().toLowerCase(Locale.ROOT).matches(".*\\.sigmf-(meta|data)")) {
            throw new UntraceableException(
                    "it names " + file + ", which is only half of a recording; pack both halves as a .sigmf archive");
        }
        namesFiles = true;
        digest.add("file " + file.getFileName()).add(sources.contents(file));
    }

    private static UntraceableException closed(Class<?> type) {
        return new UntraceableException("it holds a " + type.getName().replaceFirst("\\$\\$Lambda.*", " lambda")
                + ", whose state cannot be read");
    }
}
