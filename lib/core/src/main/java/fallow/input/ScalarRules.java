package fallow.input;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.DeserializationProblemHandler;
import com.fasterxml.jackson.databind.jsontype.TypeIdResolver;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Whole numbers may be written as 8.0 or 2e5, and paths are relative to the file that holds them. */
final class ScalarRules {
    /** The attribute that holds the folder of the file being read or written. */
    static final String FOLDER = "folder";

    private ScalarRules() {}

    static SimpleModule module() {
        return new SimpleModule()
                .addDeserializer(int.class, new WholeNumber())
                .addDeserializer(Integer.class, new WholeNumber())
                .addDeserializer(Path.class, new PathReader())
                .addSerializer(Path.class, new PathWriter());
    }

    /** Spaces round a type's tag do not count. */
    static final class PaddedTag extends DeserializationProblemHandler {
        @Override
        public @Nullable JavaType handleUnknownTypeId(
                DeserializationContext context, JavaType base, String tag, TypeIdResolver types, String message)
                throws IOException {
            return types.typeFromId(context, tag.strip());
        }
    }

    private static final class WholeNumber extends JsonDeserializer<Integer> {
        @Override
        public Integer deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            if (parser.currentToken().isNumeric() && parser.getDoubleValue() == (int) parser.getDoubleValue()) {
                return (int) parser.getDoubleValue();
            }
            return (Integer) context.handleUnexpectedToken(int.class, parser);
        }
    }

    private static final class PathReader extends JsonDeserializer<Path> {
        @Override
        public Path deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            if (!parser.hasToken(JsonToken.VALUE_STRING)) {
                return (Path) context.handleUnexpectedToken(Path.class, parser);
            }
            Path folder = context.getAttribute(FOLDER) instanceof Path known ? known : Path.of("");
            return folder.resolve(FileAccess.expanded(Path.of(parser.getText())))
                    .toAbsolutePath()
                    .normalize();
        }
    }

    private static final class PathWriter extends JsonSerializer<Path> {
        @Override
        public void serialize(Path path, JsonGenerator out, SerializerProvider context) throws IOException {
            Path folder = context.getAttribute(FOLDER) instanceof Path known ? known : Path.of("");
            out.writeString(folder.toAbsolutePath()
                    .normalize()
                    .relativize(FileAccess.expanded(path).toAbsolutePath().normalize())
                    .toString());
        }
    }
}
