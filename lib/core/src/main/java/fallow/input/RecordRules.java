package fallow.input;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Before Jackson builds a record: refuses unknown keys, then fills in {@link Default}s or names what is missing. */
final class RecordRules extends BeanDeserializerModifier {
    @Override
    public JsonDeserializer<?> modifyDeserializer(
            DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> plain) {
        // A record that is written as another value is read as that value too.
        AnnotatedMember form = bean.findJsonValueAccessor();
        if (!bean.isRecordType() || (form != null && form.getRawType().isRecord())) {
            return plain;
        }
        return new Checked(plain, bean.getBeanClass(), form == null);
    }

    private static final class Checked extends DelegatingDeserializer {
        private final Class<?> type;
        private final boolean writtenAsObject;

        Checked(JsonDeserializer<?> plain, Class<?> type, boolean writtenAsObject) {
            super(plain);
            this.type = type;
            this.writtenAsObject = writtenAsObject;
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> plain) {
            return new Checked(plain, type, writtenAsObject);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            JsonNode node = context.readTree(parser);
            if (node.isObject() && !writtenAsObject && !spellsOutACount(node)) {
                throw new BadInputException(
                        JsonFaults.excerpt(node.toString()) + " must be a list, [...], or a plain value");
            } else if (node instanceof ObjectNode fields) {
                complete(fields);
            }
            try (JsonParser completed = node.traverse(parser.getCodec())) {
                completed.nextToken();
                return super.deserialize(completed, context);
            }
        }

        private boolean spellsOutACount(JsonNode node) {
            return Counted.class.isAssignableFrom(type) && node.has("count");
        }

        private void complete(ObjectNode fields) {
            List<RecordComponent> components = Arrays.stream(type.getRecordComponents())
                    .filter(component -> !component.getAccessor().isAnnotationPresent(JsonIgnore.class))
                    .toList();
            List<String> keys =
                    components.stream().map(RecordComponent::getName).toList();
            for (var field : fields.properties()) {
                if (!keys.contains(field.getKey())) {
                    throw Require.unknown("key", field.getKey(), keys).about(field.getKey());
                }
            }
            for (RecordComponent component : components) {
                String key = component.getName();
                if (fields.hasNonNull(key) || component.getType() == Optional.class) {
                    continue;
                }
                Default fallback = component.getAnnotation(Default.class);
                if (fields.has(key)) {
                    throw Require.refusal(key, "null", JsonFaults.describe(component.getType()));
                } else if (fallback == null) {
                    throw new BadInputException("\"" + key + "\" is missing; it has no default");
                }
                fields.set(key, Json.literal(fallback.value()));
            }
        }
    }
}
