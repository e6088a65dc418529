package fallow.input;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.exc.InvalidDefinitionException;
import com.fasterxml.jackson.databind.exc.InvalidTypeIdException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Strict JSON for records. A record's components are its keys, an {@code Optional} or a {@link Default} may be left
 * out, and enum constants are spelt in lower case with hyphens. Every fault is a {@link BadInputException}.
 */
public final class Json {
    public static final int MAX_FILE_BYTES = 256 << 20;
    private static final int MAX_NESTING = 32;
    private static final JsonMapper MAPPER = strict().build();
    private static final JsonMapper OUTLINES = Outlines.mapper(strict());

    private Json() {}

    private static JsonMapper.Builder strict() {
        return JsonMapper.builder(JsonFactory.builder()
                        .streamReadConstraints(StreamReadConstraints.builder()
                                .maxDocumentLength(MAX_FILE_BYTES)
                                .maxStringLength(MAX_FILE_BYTES)
                                .maxTokenCount(2_000_000)
                                .maxNestingDepth(MAX_NESTING)
                                .build())
                        .build())
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .enable(
                        JsonReadFeature.ALLOW_TRAILING_COMMA,
                        JsonReadFeature.ALLOW_JAVA_COMMENTS,
                        JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                        JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS,
                        JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .enable(
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                        DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS, MapperFeature.ACCEPT_CASE_INSENSITIVE_VALUES)
                .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
                .enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
                .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
                .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
                .defaultPropertyInclusion(
                        JsonInclude.Value.construct(JsonInclude.Include.NON_ABSENT, JsonInclude.Include.ALWAYS))
                .addHandler(new ScalarRules.PaddedTag())
                .addModules(new Jdk8Module(), ScalarRules.module())
                .addModule(new SimpleModule("records").setDeserializerModifier(new RecordRules()));
    }

    public static JsonNode read(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            return MAPPER.readTree(bytes);
        } catch (JsonProcessingException fault) {
            String line = fault.getLocation() == null
                    ? ""
                    : "line " + fault.getLocation().getLineNr() + ": ";
            boolean cutShort = fault instanceof JsonEOFException
                    || fault.getOriginalMessage().contains("end-of-input");
            String cause = cutShort ? "the file ends in the middle of its JSON" : withoutParserTerms(fault);
            throw new BadInputException(line + cause, fault).within(file);
        } catch (IOException fault) {
            throw FileAccess.failure(file, fault);
        }
    }

    /** A value typed on a command line: JSON where it parses as such, and otherwise the word itself. */
    public static JsonNode literal(String text) {
        try {
            JsonNode tree = MAPPER.readTree(text);
            return tree.isMissingNode() ? TextNode.valueOf(text) : tree;
        } catch (JsonProcessingException notJson) {
            return TextNode.valueOf(text.strip());
        }
    }

    /** Builds a record, whose paths are relative to {@code folder}. */
    public static <T> T bind(JsonNode tree, Class<T> type, Path folder) {
        return type.cast(bind(tree, type, "", folder));
    }

    /** Converts one value, which messages call {@code name}. */
    public static Object bind(JsonNode tree, Type type, String name, Path folder) {
        if (tree.isNull() || tree.isMissingNode()) {
            String what = tree.isNull() ? "null" : "empty";
            throw Require.refusal(name.isEmpty() ? "the JSON" : name, what, "a value");
        }
        try {
            return MAPPER.readerFor(MAPPER.constructType(type))
                    .withAttribute(ScalarRules.FOLDER, folder)
                    .readValue(tree);
        } catch (JsonMappingException fault) {
            throw explain(fault, tree, name);
        } catch (IOException fault) {
            throw new IllegalStateException("a tree in memory could not be read", fault);
        }
    }

    /** A value as JSON, with its paths relative to the working folder. */
    public static JsonNode tree(Object value) {
        return tree(value, Path.of(""));
    }

    public static JsonNode tree(Object value, Path folder) {
        return written(MAPPER, value, folder);
    }

    /** As {@link #tree}, but for people: a lambda is {@code "(own code)"}, and another object its class's name. */
    public static JsonNode outline(Object value) {
        return Outlines.withShortTags(written(OUTLINES, value, Path.of("")));
    }

    private static JsonNode written(JsonMapper mapper, Object value, Path folder) {
        try {
            return MAPPER.readTree(
                    mapper.writer().withAttribute(ScalarRules.FOLDER, folder).writeValueAsBytes(value));
        } catch (InvalidDefinitionException code) {
            String place = code.getPath().stream()
                    .map(JsonMappingException.Reference::getFieldName)
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining("."));
            throw new BadInputException((place + " is code or data in memory, which a file cannot hold").strip(), code);
        } catch (IOException fault) {
            throw new BadInputException(
                    "cannot be written as JSON: "
                            + ExceptionUtils.getRootCause(fault).getMessage(),
                    fault);
        }
    }

    static String excerpt(String text) {
        return StringUtils.abbreviate(StringUtils.normalizeSpace(text), 60).replaceAll("\\p{Cntrl}", "?");
    }

    static String describe(Class<?> type) {
        Class<?> boxed = ClassUtils.primitiveToWrapper(type);
        if (boxed == Integer.class || boxed == Long.class) {
            return "a whole number, at most " + (boxed == Long.class ? Long.MAX_VALUE : Integer.MAX_VALUE);
        } else if (Number.class.isAssignableFrom(boxed)) {
            return "a number";
        } else if (boxed == Boolean.class) {
            return "true or false";
        } else if (type == String.class || type == Path.class) {
            return "text in quotes";
        } else if (type.isEnum()) {
            return Arrays.stream(type.getEnumConstants())
                    .map(constant -> tree(constant).asText())
                    .collect(Collectors.joining(", ", "one of ", ""));
        }
        return Collection.class.isAssignableFrom(type) || type.isArray() ? "a list, [...]" : "an object, {...}";
    }

    private static BadInputException explain(JsonMappingException fault, JsonNode tree, String name) {
        var place = new StringBuilder(name);
        JsonNode value = tree;
        for (var step : fault.getPath()) {
            String key = step.getFieldName();
            value = key == null ? value.path(step.getIndex()) : value.path(key);
            place.append(key == null ? "[" + step.getIndex() + "]" : (place.isEmpty() ? "" : ".") + key);
        }
        BadInputException cause = ExceptionUtils.throwableOfType(fault, BadInputException.class);
        if (cause == null && fault instanceof InvalidTypeIdException tag && value.isObject()) {
            cause = tag.getTypeId() == null
                    ? new BadInputException(
                            "\"type\" is missing; it must be one of " + String.join(", ", typeNames(tag)))
                    : Require.unknown("type", tag.getTypeId(), typeNames(tag));
        } else if (cause == null && fault instanceof MismatchedInputException mismatch) {
            Class<?> wanted = Objects.requireNonNullElse(mismatch.getTargetType(), double.class);
            String allowed = value.isNull() ? "a value" : describe(wanted);
            return Require.refusal(
                    place.isEmpty() ? "the value" : place.toString(), excerpt(value.toString()), allowed);
        } else if (cause == null) {
            String reason = fault instanceof ValueInstantiationException
                    ? ExceptionUtils.getRootCause(fault).getMessage()
                    : withoutParserTerms(fault);
            cause = new BadInputException(
                    StringUtils.normalizeSpace(Objects.toString(reason, "cannot be built")), fault);
        }
        boolean named = Objects.toString(cause.getMessage()).startsWith(place + " ");
        return place.isEmpty() || named ? cause : cause.within(place);
    }

    private static List<String> typeNames(InvalidTypeIdException fault) {
        JsonSubTypes types = fault.getBaseType().getRawClass().getAnnotation(JsonSubTypes.class);
        return types == null
                ? List.of()
                : Arrays.stream(types.value()).map(JsonSubTypes.Type::name).toList();
    }

    private static String withoutParserTerms(JsonProcessingException fault) {
        return StringUtils.normalizeSpace(fault.getOriginalMessage())
                .replaceFirst("^Duplicate field '(.*)'$", "the key \"$1\" is given twice; keep one")
                .replaceFirst("^Trailing token.*", "there is more after the end of the JSON")
                .replaceAll("\\p{Cntrl}", "?")
                .replaceAll(", from `[^`]*`", "")
                .replaceAll(
                        "(?: \\(for | \\(not recognized| \\(bound as|: enable `|: not allowed as per| \\(consider enabling| in \\[Source).*",
                        "");
    }
}
