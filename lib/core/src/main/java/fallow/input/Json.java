package fallow.input;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.JsonPointerBasedFilter;
import com.fasterxml.jackson.core.filter.TokenFilter.Inclusion;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.exc.InvalidDefinitionException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Strict JSON for records. A record's components are its keys, an {@code Optional} or a {@link Default} may be left
 * out, and enum constants are spelt in lower case with hyphens. Every fault is a {@link BadInputException}.
 */
public final class Json {
    private static final int MAX_FILE_BYTES = 256 << 20;
    private static final int MAX_ENTRIES = 100_000;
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

    public static JsonNode read(Path typed) {
        Path file = FileAccess.expanded(typed);
        try (InputStream bytes = Files.newInputStream(file)) {
            Require.between("the size of " + file + " in bytes", (double) Files.size(file), 0, MAX_FILE_BYTES);
            return MAPPER.readTree(bytes);
        } catch (JsonProcessingException fault) {
            throw JsonFaults.ofSyntax(fault).within(file);
        } catch (IOException fault) {
            throw FileAccess.failure(file, fault);
        }
    }

    /** What {@code meaning} makes of a file's JSON. Its refusals get the file's name, and the line of the key at fault. */
    public static <T> T read(Path typed, Function<JsonNode, T> meaning) {
        Path file = FileAccess.expanded(typed);
        JsonNode tree = read(file);
        try {
            return meaning.apply(tree);
        } catch (BadInputException fault) {
            throw fault.within(file + lineOf(fault.subject, file));
        }
    }

    /** A tree keeps no line numbers, so the file is read again, unless it is a pipe. */
    private static String lineOf(JsonPointer value, Path file) {
        if (value.matches() || !Files.isRegularFile(file)) {
            return "";
        }
        try (var found = new FilteringParserDelegate(
                MAPPER.createParser(Files.newInputStream(file)),
                new JsonPointerBasedFilter(value),
                Inclusion.ONLY_INCLUDE_ALL,
                false)) {
            return found.nextToken() == null
                    ? ""
                    : ": line " + found.currentTokenLocation().getLineNr();
        } catch (IOException changedMeanwhile) {
            return "";
        }
    }

    /** Writes a file for people to read, whole or not at all, and none that {@link #read} would refuse as too long. */
    public static void write(Path file, JsonNode tree) {
        byte[] bytes = (tree.toPrettyString() + "\n").getBytes(StandardCharsets.UTF_8);
        if (bytes.length > MAX_FILE_BYTES) {
            throw Require.refusal("its size", (bytes.length >> 20) + " MB", "at most " + (MAX_FILE_BYTES >> 20) + " MB")
                    .within(file);
        }
        FileAccess.writeAtomically(file, bytes);
    }

    /** Refuses a {@code "version"} other than this one, before keys that it may have added are taken for mistakes. */
    public static void requireVersion(JsonNode tree, int version) {
        JsonNode given = tree.get("version");
        if (given != null && given.asDouble() != version) {
            throw Require.refusal(
                    "version", JsonFaults.excerpt(given.toString()), version + "; a later one needs a later Fallow");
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
        requireShortLists(name, tree);
        try {
            return MAPPER.readerFor(MAPPER.constructType(type))
                    .withAttribute(ScalarRules.FOLDER, folder)
                    .readValue(tree);
        } catch (JsonMappingException fault) {
            throw JsonFaults.ofBinding(fault, tree, name);
        } catch (IOException fault) {
            throw new IllegalStateException("a tree in memory could not be read", fault);
        }
    }

    /** A record checks its lists only once they are built, which for the longest that a file holds takes gigabytes. */
    private static void requireShortLists(String name, JsonNode tree) {
        if (tree.size() > MAX_ENTRIES) {
            throw new BadInputException(StringUtils.defaultIfEmpty(JsonFaults.excerpt(name), "the JSON") + " has "
                    + tree.size() + " entries; no list may have more than " + MAX_ENTRIES);
        }
        tree.forEachEntry(Json::requireShortLists);
        if (tree.isArray()) {
            tree.forEach(entry -> requireShortLists(name, entry));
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
}
