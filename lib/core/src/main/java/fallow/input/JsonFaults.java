package fallow.input;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.InvalidTypeIdException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Jackson's faults in the user's terms. */
final class JsonFaults {
    private JsonFaults() {}

    static BadInputException ofSyntax(JsonProcessingException fault) {
        String line =
                fault.getLocation() == null ? "" : "line " + fault.getLocation().getLineNr() + ": ";
        boolean cutShort =
                fault instanceof JsonEOFException || fault.getOriginalMessage().contains("end-of-input");
        return new BadInputException(
                line + (cutShort ? "the file ends in the middle of its JSON" : withoutParserTerms(fault)), fault);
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
                    .map(constant -> Json.tree(constant).asText())
                    .collect(Collectors.joining(", ", "one of ", ""));
        }
        return Collection.class.isAssignableFrom(type) || type.isArray() ? "a list, [...]" : "an object, {...}";
    }

    /** Of binding {@code tree}, which messages call {@code name}. */
    static BadInputException ofBinding(JsonMappingException fault, JsonNode tree, String name) {
        var place = new StringBuilder(name);
        JsonNode value = tree;
        JsonPointer pointer = JsonPointer.empty();
        for (var step : fault.getPath()) {
            String key = step.getFieldName();
            value = key == null ? value.path(step.getIndex()) : value.path(key);
            pointer = key == null ? pointer.appendIndex(step.getIndex()) : pointer.appendProperty(key);
            place.append(key == null ? "[" + step.getIndex() + "]" : (place.isEmpty() ? "" : ".") + key);
        }
        BadInputException cause = ExceptionUtils.throwableOfType(fault, BadInputException.class);
        if (cause == null && fault instanceof InvalidTypeIdException tag && value.isObject()) {
            cause = tag.getTypeId() == null
                    ? new BadInputException(
                            "\"type\" is missing; it must be one of " + String.join(", ", typeNames(tag)))
                    : Require.unknown("type", tag.getTypeId(), typeNames(tag)).about("type");
        } else if (cause == null && fault instanceof MismatchedInputException mismatch) {
            Class<?> wanted = Objects.requireNonNullElse(mismatch.getTargetType(), double.class);
            String allowed = value.isNull() ? "a value" : describe(wanted);
            if (value.isTextual() && Json.literal(value.textValue()).isNumber() && allowed.contains("number")) {
                allowed += ", without quotes";
            }
            return Require.refusal(place.isEmpty() ? "the value" : place.toString(), excerpt(value.toString()), allowed)
                    .about(pointer);
        } else if (cause == null) {
            String reason = fault instanceof ValueInstantiationException
                    ? ExceptionUtils.getRootCause(fault).getMessage()
                    : withoutParserTerms(fault);
            cause = new BadInputException(
                    StringUtils.normalizeSpace(Objects.toString(reason, "cannot be built")), fault);
        }
        boolean named = Objects.toString(cause.getMessage()).startsWith(place + " ");
        return (place.isEmpty() || named ? cause : cause.within(place)).about(pointer.append(cause.subject));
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
