package fallow.sharing;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import fallow.input.Internal;
import fallow.input.Require;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A band's channels or users: a list, or just a count, of which each seed draws its own.
 *
 * @param listed empty where they are drawn
 */
public record Roster<T>(@Internal int count, @Internal List<T> listed) {
    public Roster {
        listed = List.copyOf(listed);
        if (!listed.isEmpty() && listed.size() != count) {
            throw Require.refusal("count", count, listed.size() + ", the length of the list");
        }
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static <T> Roster<T> of(List<T> listed) {
        return new Roster<>(listed.size(), listed);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static <T> Roster<T> drawn(int count) {
        return new Roster<>(count, List.of());
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static <T> Roster<T> drawn(double count) {
        if (count != (int) count) {
            throw Require.refusal("the count", Require.plain(count), "a whole number, or a list");
        }
        return drawn((int) count);
    }

    @JsonValue
    Object json() {
        return listed.isEmpty() ? count : listed;
    }

    List<T> orDrawn(IntFunction<T> draw) {
        return listed.isEmpty() ? IntStream.range(0, count).mapToObj(draw).toList() : listed;
    }
}
