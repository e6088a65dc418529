package fallow.experiment;

import static fallow.experiment.ExperimentTest.withoutSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import fallow.input.BadInputException;
import fallow.input.Json;
import fallow.input.Settings;
import fallow.sharing.Band;
import fallow.sharing.PrimaryModel;
import fallow.sharing.Reward;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Varying a setting changes that setting and nothing else. */
class VaryingTest {
    private static final Band FOUR_USERS = (Band) load("four-users");

    @RegisterExtension
    final Notes notes = new Notes();

    private static Scenario load(String name) {
        return Scenarios.load(Path.of(System.getProperty("fallow.home"), "data", "scenarios", name + ".json"));
    }

    private static <S extends Scenario> Experiment<S> brief(S scenario) {
        return Experiment.on(scenario).seeds(1).slots(0).evalSlots(300);
    }

    /** Every shipped scenario and built-in method, and bands with the parts that no shipped one has. */
    static Stream<Object> owners() throws IOException {
        List<Scenario> scenarios = new ArrayList<>(
                EveryKindTest.files().stream().map(Scenarios::load).toList());
        Band unusual = FOUR_USERS.users(6).jammer(3, 2).ricianFading(7).sensingErrors(0.1, 0.2);
        Stream.of(
                        PrimaryModel.correlated(0.3),
                        PrimaryModel.changing(
                                70, FOUR_USERS.channels().orElseThrow().listed()),
                        PrimaryModel.periodic(5, 2),
                        PrimaryModel.hopping(3, 2))
                .forEach(model -> scenarios.add(unusual.primary(model)));
        return Stream.concat(
                scenarios.stream(),
                scenarios.stream()
                        .flatMap(scenario -> scenario.kind().methods().stream())
                        .distinct());
    }

    private static Map<String, JsonNode> settingsOf(Object owner) {
        Map<String, JsonNode> byPath = new LinkedHashMap<>();
        collect("", Json.outline(owner), byPath);
        byPath.keySet().removeIf(path -> !Settings.has(owner, path));
        return byPath;
    }

    private static void collect(String prefix, JsonNode tree, Map<String, JsonNode> byPath) {
        tree.forEachEntry((key, value) -> {
            byPath.put(prefix + key, value);
            collect(prefix + key + ".", value, byPath);
        });
    }

    /** Equal records make equal jobs, and a row depends on its job alone. */
    @ParameterizedTest
    @MethodSource("owners")
    void thePresentValueInAnySpellingChangesNothing(Object owner) {
        settingsOf(owner).forEach((path, value) -> {
            if (path.endsWith("design") || value.toString().contains("\"(")) {
                return; // Code has no spelling.
            }
            List<String> spellings = new ArrayList<>(List.of(Provenance.text(value)));
            value.forEachEntry((key, inner) ->
                    spellings.add(((ObjectNode) value).deepCopy().retain(key).toString()));
            if (value.has("type")) {
                spellings.add(value.get("type").asText());
            } else if (owner instanceof Band
                    && value.isArray()
                    && List.of("users", "channels").contains(path)) {
                spellings.add(Integer.toString(value.size()));
            }
            spellings.forEach(text -> assertThat(Settings.with(owner, path, text))
                    .as("%s=%s", path, text)
                    .isEqualTo(owner));
        });
    }

    @ParameterizedTest
    @MethodSource("owners")
    void anotherValueChangesNoOtherSetting(Object owner) {
        Map<String, JsonNode> before = settingsOf(owner);
        before.forEach((path, value) -> {
            if (!value.isNumber() && !value.isBoolean()) {
                return;
            }
            Object other = value.isBoolean()
                    ? (Object) !value.asBoolean()
                    : value.isIntegralNumber()
                            ? (Object) (value.asInt() + 1)
                            : (Object) (value.asDouble() * 0.9 + 0.00123);
            Map<String, JsonNode> after;
            try {
                after = settingsOf(Settings.with(owner, path, other));
            } catch (BadInputException refusal) {
                assertThat(refusal).hasMessageContaining("must");
                return;
            }
            assertThat(before.keySet().stream().filter(key -> !before.get(key).equals(after.get(key))))
                    .contains(path)
                    .allMatch(key -> (path + ".").startsWith(key + "."));
        });
    }

    @Test
    void thePresentValueGivesTheUnvariedRow() {
        String row =
                withoutSeconds(brief(FOUR_USERS).run("aloha")).lines().toList().get(1);
        Results varied = brief(FOUR_USERS)
                .vary("reward", "capacity", "threshold")
                .vary("users", "2", "4", "6")
                .vary("channels", 8)
                .run("aloha");
        assertThat(withoutSeconds(varied).lines()).contains("threshold,4,8," + row);
    }

    @Test
    void anotherTypeKeepsTheSettingsThatItShares() {
        assertThat(FOUR_USERS.set("reward", "capacity").reward()).isEqualTo(Reward.capacity(25));
        assertThat(FOUR_USERS.set("reward", "{\"powerCost\": 2}").reward()).isEqualTo(Reward.threshold(25, 30, 2, 90));
    }

    @Test
    void aCountKeepsWhatIsListedAndDrawsTheRest(@TempDir Path folder) {
        var listed = FOUR_USERS.users().listed();
        assertThat(FOUR_USERS.users(2).users().listed()).isEqualTo(listed.subList(0, 2));
        Band six = FOUR_USERS.users(6);
        assertThat(six.drawn(1).users().listed())
                .hasSize(6)
                .startsWith(listed.get(0), listed.get(1), listed.get(2), listed.get(3));
        six.save(folder.resolve("six.json"));
        assertThat(Band.load(folder.resolve("six.json"))).isEqualTo(six);
    }

    /** The refusal is right only if the rows really are the same, so the test runs them too. */
    @ParameterizedTest
    @CsvSource({
        "four-users, aloha, fading=rayleigh, kFactor, 1, 9",
        "four-users, greedy, primary=periodic, stayIdle, 0.1, 0.9",
        "four-users, aloha, jammer={\"width\":8}, jammer.dwellSlots, 1, 9",
        "hetnet-small, max-rsrp, qosDb=5, picoRingMetres, 100, 200",
        "hetnet-small, max-rsrp, qosDb=5, macroSpacingMetres, 100, 200",
        "hetnet, max-rsrp, femto=0, femtoTier.powerDbm, 10, 20",
        "detection, energy, trials=200, correlation, 0, 0.9",
        "modulation-single, cumulants, blocks=20, impulseShare, 0.1, 0.5"
    })
    void aSettingWithoutEffectIsRefused(
            String file, String method, String change, String setting, String first, String second) {
        Scenario scenario = Settings.with(load(file), change.split("=", 2)[0], change.split("=", 2)[1]);
        assertThatThrownBy(() -> brief(scenario).vary(setting, first, second).run(method))
                .hasMessageStartingWith(setting + " can have no effect here; it counts only where ");
        assertThat(withoutSeconds(brief(Settings.with(scenario, setting, first)).run(method)))
                .isEqualTo(withoutSeconds(
                        brief(Settings.with(scenario, setting, second)).run(method)));
    }

    @Test
    void aSettingThatCountsAtSomePointsIsSwept() {
        assertThat(brief(FOUR_USERS)
                        .vary("kFactor", 1, 9)
                        .vary("fading", "none", "rician")
                        .vary("reward", "capacity", "threshold")
                        .vary("sinrDb", 80, 90)
                        .plan("aloha")
                        .jobs())
                .hasSize(2 * 2 * 3);
    }

    @Test
    void aSettingThatAnotherReplacesIsRefused() {
        var sweep = brief(FOUR_USERS).vary("sinrDb", 80, 90);
        assertThatThrownBy(
                        () -> sweep.vary("reward", Reward.threshold(1, 2, 3, 4)).plan("aloha"))
                .hasMessageStartingWith("all values of sinrDb give the same runs");
        assertThatThrownBy(() -> sweep.vary("reward", "capacity").plan("aloha"))
                .hasMessageStartingWith("sinrDb can have no effect");
    }

    @Test
    void aChangeAfterTheRunIsPointedOut() {
        brief(FOUR_USERS.primary(PrimaryModel.changing(1)))
                .vary("atSlot", 300, 301)
                .plan("aloha");
        assertThat(notes.told)
                .containsExactly("The channels never change: atSlot is 301, and the run ends at slot 300.");
    }

    private record Own(String name, double rate, long count) implements Method<Toy> {
        @Override
        public Outcome run(Toy toy, RunContext run) {
            return new Outcome(Map.of("reward", toy.payoff().of(rate * count)));
        }
    }

    @Test
    void reachesAUsersOwnMethodAndNamesTheirLambdas() {
        Toy.Payoff twice = gain -> 2 * gain;
        Toy.Payoff square = gain -> gain * gain;
        Results results = brief(Toy.USUAL)
                .set("count", "3")
                .vary("payoff", Map.of("twice", twice, "square", square))
                .vary("method.rate", 1, 2)
                .run(new Own("own", 0, 0).named("mine"));
        assertThat(results.table().stringColumn("payoff").asList())
                .containsExactly("square", "square", "twice", "twice");
        assertThat(results.table().doubleColumn("reward").asList()).containsExactly(9.0, 36.0, 6.0, 12.0);
        assertThat(results.where("payoff", "twice").runs()).hasSize(2);
    }
}
