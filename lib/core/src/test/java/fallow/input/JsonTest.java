package fallow.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class JsonTest {
    record Source(String name, @Default("0.7") double share) {}

    record Recording(BitSet cells, double share, Optional<String> name) {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Recording read(Source source) {
            return new Recording(new BitSet(), source.share, Optional.of(source.name));
        }

        @JsonValue
        Source source() {
            return new Source(name.orElseThrow(() -> new BadInputException("it is in memory")), share);
        }
    }

    @Test
    void aRecordMayBeReadAndWrittenAsAnother() {
        Recording read = Json.bind(Json.literal("{\"name\": \"a\"}"), Recording.class, Path.of(""));
        assertThat(Json.outline(read)).isEqualTo(Json.tree(read)).hasToString("{\"name\":\"a\",\"share\":0.7}");
    }

    @Test
    void whatNoFileCanHoldStillHasAnOutline() {
        var inMemory = new Recording(new BitSet(), 0.5, Optional.empty());
        assertThatThrownBy(() -> Json.tree(inMemory)).hasMessageEndingWith("it is in memory");
        assertThat(Json.outline(inMemory)).hasToString("{\"cells\":\"(BitSet)\",\"share\":0.5,\"name\":null}");
    }
}
