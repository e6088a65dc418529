package fallow.power;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.env.Schedule;
import fallow.env.SlottedScenario;
import fallow.env.Spaces;
import fallow.experiment.Budget;
import fallow.experiment.Kind;
import fallow.experiment.Method;
import fallow.input.Default;
import fallow.input.Json;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.learn.PerUserStrategy;
import fallow.learn.Strategy;
import fallow.world.World;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * Links that share one channel in hexagonal cells, while their devices move. In each slot of 20 ms, every link's station
 * picks silence or one of 8 powers, from knowledge that is local and one slot old. A link's reward is its effect on the
 * sum of rates: the sum with it, less the sum with it silent.
 *
 * @param episodeSlots the slots after which the devices are dropped afresh
 */
public record PowerControl(
        @Default("10") int cells,
        @Default("20") int links,
        @Default("2.5") double topSpeedMps,
        @Default("50") int episodeSlots)
        implements World {
    static final int ACTIONS = 9;
    static final List<String> COLUMNS = List.of("rate", "rate_5th", "power_mw");
    private static final int USUAL_TRAINING_SLOTS = 50_000;
    private static final int USUAL_EVALUATION_DROPS = 200;

    public PowerControl {
        Require.between("cells", cells, 1, 2000);
        Require.between("links", links, 1, 5000);
        Require.between("topSpeedMps", topSpeedMps, 0, 150);
        Require.between("episodeSlots", episodeSlots, 1, 100_000);
    }

    /** Walkers of up to 2.5 m/s, in episodes of one second. */
    public static PowerControl of(int cells, int links) {
        return Json.bind(
                JsonNodeFactory.instance.objectNode().put("cells", cells).put("links", links),
                PowerControl.class,
                Path.of(""));
    }

    /** Central, with every gain of the coming slot. */
    public static Wmmse wmmse() {
        return new Wmmse(0);
    }

    /** Always the top power. */
    public static Strategy fullPower() {
        return new FullPower();
    }

    /** A copy with one setting changed, as in {@code set("topSpeedMps", 10)}. */
    public PowerControl set(String setting, Object value) {
        return Settings.with(this, setting, value);
    }

    @Override
    public Spaces spaces() {
        // A power changes what the others observe next, but so little that looking ahead only adds noise.
        return Spaces.of(Observations.SIZE, ACTIONS)
                .with(Spaces.Trait.USERS_ALIKE)
                .with(Spaces.Trait.NO_AFTEREFFECTS);
    }

    @Override
    public Episode start(RandomGenerator random) {
        return new Drop(this, random);
    }

    @Override
    public int userCount() {
        return links;
    }

    @Override
    public List<String> columns() {
        return COLUMNS;
    }

    @Override
    public Schedule schedule(Budget budget) {
        return Schedule.of(budget, USUAL_TRAINING_SLOTS, USUAL_EVALUATION_DROPS * episodeSlots)
                .inEpisodes(episodeSlots);
    }

    @Override
    public SlottedScenario.Meaning meaning() {
        return new SlottedScenario.Meaning(
                Observations.IN_WORDS, "0 is silence, and 1 to 8 send at 3, 8 and so on up to 38 dBm");
    }

    @Override
    public Kind<PowerControl> kind() {
        return new PowerKind();
    }

    private record FullPower() implements PerUserStrategy {
        @Override
        public String name() {
            return "full-power";
        }

        @Override
        public Agent<LocalView> agent(AgentContext user) {
            return seen -> ACTIONS - 1;
        }

        @Override
        public Class<PowerControl> system() {
            return PowerControl.class;
        }

        @Override
        public boolean trains() {
            return false;
        }

        @Override
        public Optional<Method<SlottedScenario>> floor() {
            return Optional.empty();
        }
    }
}
