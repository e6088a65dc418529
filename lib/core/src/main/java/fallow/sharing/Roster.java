package fallow.sharing;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import fallow.input.Counted;
import fallow.input.Internal;
import fallow.input.Require;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A band's channels or users. The first are {@code listed}, and each seed draws its own for the rest of the
 * {@code count}. A file holds a list, a count, or both as an object.
 */
public record Roster<T>(@Internal int count, @Internal List<T> listed) implements Counted {
    @JsonCreator(mode = JsonCreator.Mode.PROPERTIES)
    public Roster {
        listed = List.copyOf(listed);
        if (!listed.isEmpty() && listed.size() > count) {
            throw Require.refusal("count", count, "at least " + listed.size() + ", the length of the list");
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

    @Override
    public Roster<T> withCount(int newCount) {
        return new Roster<>(
                newCount, listed.stream().limit(Math.max(0, newCount)).toList());
    }

    private record Both(int count, List<?> listed) {}

    @JsonValue
    Object json() {
        return listed.isEmpty() ? count : listed.size() == count ? listed : new Both(count, listed);
    }

    List<T> orDrawn(IntFunction<T> draw) {
        return IntStream.range(0, count)
                .mapToObj(index -> index < listed.size() ? listed.get(index) : draw.apply(index))
                .toList();
    }
}
