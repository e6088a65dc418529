package fallow.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.experiment.Toy;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SettingsTest {
    private static Toy with(String name, Object value) {
        return Settings.with(Toy.USUAL, name, value);
    }

    @Test
    void takesJavaValuesAndCommandLineText() {
        for (Object one : List.of(1, 1.0, 1L, 1f, "1", " 1.0", "+1", ".1e1")) {
            assertThat(with("rate", one).rate()).isEqualTo(1);
            assertThat(with("pulls", one).pulls()).isEqualTo(1);
            assertThat(with("limitDb", one).limitDb()).contains(1.0);
            assertThat(with("powersMw", one).powersMw()).containsExactly(1.0);
        }
        for (Object list : List.of("[1, 10]", List.of(1, 10), new double[] {1, 10})) {
            assertThat(with("powersMw", list).powersMw()).containsExactly(1.0, 10.0);
        }
        assertThat(with("fading", "slow-rayleigh")).isEqualTo(with("fading", Toy.Fading.SLOW_RAYLEIGH));
        assertThat(with("trace", "2024").trace()).contains(Path.of("2024").toAbsolutePath());
        assertThat(Settings.with(with("limitDb", 1), "limitDb", Optional.empty()))
                .isEqualTo(Toy.USUAL);
    }

    @Test
    void reachesIntoRecordsAndLists() {
        Toy scaled = with("payoff", "scaled");
        assertThat(scaled.payoff()).isEqualTo(new Toy.Scaled(2));
        assertThat(Settings.with(scaled, "factor", 5))
                .isEqualTo(Settings.with(scaled, "payoff.factor", 5))
                .isEqualTo(with("payoff", "{\"type\": \"scaled\", \"factor\": 5}"));
        assertThat(with("chance", 0.1).arms()).containsExactly(new Toy.Arm(0.1), new Toy.Arm(0.1));
    }

    record Pair(Toy.Arm left, Toy.Arm right, List<Toy.Payoff> payoffs, long big) {}

    private static final Pair PAIR = new Pair(new Toy.Arm(0), new Toy.Arm(1), List.of(), 0);

    @Test
    void takesLambdas() {
        Toy.Payoff own = gain -> 7;
        assertThat(Settings.with(PAIR, "payoffs", List.of(own)).payoffs()).containsExactly(own);
    }

    @Test
    void refusesWithTheNameAndValue() {
        assertThatThrownBy(() -> with("rtae", 1)).hasMessageContaining("did you mean \"rate\"?");
        assertThatThrownBy(() -> with("rate", Double.NaN)).hasMessage("rate is NaN; it must be from 0 to 1");
        assertThatThrownBy(() -> with("rate", "0,5")).hasMessage("rate is \"0,5\"; it must be a number");
        assertThatThrownBy(() -> with("rate", "null")).hasMessageContaining("rate is null");
        assertThatThrownBy(() -> with("pulls", 1.5)).hasMessageContaining("pulls is 1.5; it must be a whole");
        assertThatThrownBy(() -> Settings.with(PAIR, "big", 1.5))
                .hasMessageContaining("big is 1.5; it must be a whole");
        assertThatThrownBy(() -> Settings.with(PAIR, "chance", 1))
                .hasMessageEndingWith("write left.chance or right.chance");
    }
}
