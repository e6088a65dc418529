package fallow.input;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializable;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.module.SimpleSerializers;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** JSON for people to read: every record component is there, and what no file could hold is a word in brackets. */
final class Outlines {
    private static final List<Class<?>> PLAIN = List.of(
            Record.class,
            Enum.class,
            Number.class,
            Boolean.class,
            CharSequence.class,
            Path.class,
            Optional.class,
            JsonSerializable.class);

    private Outlines() {}

    static JsonMapper mapper(JsonMapper.Builder strict) {
        var module = new SimpleModule("outlines");
        module.setSerializers(new SimpleSerializers() {
            @Override
            public @Nullable JsonSerializer<?> findSerializer(
                    SerializationConfig config, JavaType type, BeanDescription bean) {
                boolean plain = type.isPrimitive()
                        || type.isContainerType()
                        || PLAIN.stream().anyMatch(type::isTypeOrSubTypeOf);
                AnnotatedMember written = bean.findJsonValueAccessor();
                if (written != null) {
                    return new WrittenAs(written);
                }
                return plain ? null : new Placeholder();
            }
        });
        return strict.disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
                .annotationIntrospector(new JacksonAnnotationIntrospector() {
                    @Override
                    public boolean hasIgnoreMarker(AnnotatedMember member) {
                        return super.hasIgnoreMarker(member) && !isComponent(member);
                    }
                })
                .addModule(module)
                .build();
    }

    /** A user's record has no tag but its class's name, which starts with the number of its cell. */
    static JsonNode withShortTags(JsonNode tree) {
        for (JsonNode tagged : tree.findParents("type")) {
            if (tagged instanceof ObjectNode fields && fields.get("type").isTextual()) {
                fields.put("type", fields.get("type").textValue().replaceFirst(".*\\$", ""));
            }
        }
        return tree;
    }

    private static boolean isComponent(AnnotatedMember member) {
        Class<?> owner = member.getDeclaringClass();
        return owner.isRecord()
                && Arrays.stream(owner.getRecordComponents())
                        .anyMatch(component -> component.getName().equals(member.getName()));
    }

    private abstract static class Untagged extends JsonSerializer<Object> {
        @Override
        public void serializeWithType(Object value, JsonGenerator out, SerializerProvider context, TypeSerializer tag)
                throws IOException {
            serialize(value, out, context);
        }
    }

    /** The form that a value has in files, or its components where it has none, as a recording in memory. */
    private static final class WrittenAs extends Untagged {
        private final AnnotatedMember form;

        WrittenAs(AnnotatedMember form) {
            this.form = form;
            form.fixAccess(true);
        }

        @Override
        public void serialize(Object value, JsonGenerator out, SerializerProvider context) throws IOException {
            Object written;
            try {
                written = form.getValue(value);
            } catch (IllegalArgumentException onlyInMemory) {
                written = Settings.components(value);
            }
            context.defaultSerializeValue(written, out);
        }
    }

    private static final class Placeholder extends Untagged {
        @Override
        public void serialize(Object value, JsonGenerator out, SerializerProvider context) throws IOException {
            Class<?> type = value.getClass();
            String name = type.isSynthetic() || type.isAnonymousClass() ? "own code" : type.getSimpleName();
            out.writeString(value instanceof TemporalAccessor ? value.toString() : "(" + name + ")");
        }
    }
}
