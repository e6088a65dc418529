package fallow.hetnet;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import fallow.env.Environment;
import fallow.env.Schedule;
import fallow.env.SlottedScenario;
import fallow.env.Spaces;
import fallow.experiment.Budget;
import fallow.experiment.Kind;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.Conditional;
import fallow.input.Default;
import fallow.input.Json;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.radio.Position;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Macro, pico and femto stations that share the same channels. In each slot every user asks one station for one
 * channel, and earns
 *
 * <pre>
 * profitPerMbps·W·log₂(1 + SINR) − powerPricePerWatt·P   if it is granted and SINR ≥ qosDb
 * −actionCost                                            otherwise
 * </pre>
 *
 * where W is the channel's width in MHz and P the station's power in watts.
 *
 * @param picoRingMetres how far a pico stands from its macro
 * @param sites fixed positions; without it, each seed draws its own
 * @param drawSeed the seed that draws any sites and the channels on which users start, in place of each run's own
 */
public record Hetnet(
        @Default("2") int macro,
        @Default("8") int pico,
        @Default("16") int femto,
        @Default("30") int users,
        @Default("20") int channels,
        @Default("5") double qosDb,
        @Default("180") double channelKhz,
        @Default("-174") double noiseDbmPerHz,
        @Default("0.5") double profitPerMbps,
        @Default("0.0005") double powerPricePerWatt,
        @Default("0.001") double actionCost,
        @Default("900") double macroSpacingMetres,
        @Default("250") double picoRingMetres,

        @Default("{\"radiusMetres\": 500, \"powerDbm\": 40, \"lossAt1mDb\": 34, \"lossPerDecadeDb\": 40}")
        Tier macroTier,

        @Default("{\"radiusMetres\": 100, \"powerDbm\": 30, \"lossAt1mDb\": 34, \"lossPerDecadeDb\": 40}")
        Tier picoTier,

        @Default("{\"radiusMetres\": 30, \"powerDbm\": 20, \"lossAt1mDb\": 37, \"lossPerDecadeDb\": 30}")
        Tier femtoTier,

        Optional<Sites> sites,
        Optional<Long> drawSeed)
        implements SlottedScenario, Conditional {
    private static final int USUAL_TRAINING_SLOTS = 6000;
    private static final int USUAL_EVALUATION_SLOTS = 1000;

    public Hetnet {
        Require.between("macro", macro, sites.isPresent() ? 0 : 1, 100);
        Require.between("pico", pico, 0, 1000);
        Require.between("femto", femto, 0, 2000);
        Require.between("users", users, 1, 2000);
        Require.between("channels", channels, 1, 500);
        Require.between("qosDb", qosDb, -50, 100);
        Require.between("channelKhz", channelKhz, 0.001, 1e6);
        Require.between("noiseDbmPerHz", noiseDbmPerHz, -250, 0);
        Require.between("profitPerMbps", profitPerMbps, 1e-6, 1e6);
        Require.between("powerPricePerWatt", powerPricePerWatt, 0, 1e6);
        Require.between("actionCost", actionCost, 0, 1e6);
        Require.between("macroSpacingMetres", macroSpacingMetres, 1, 100_000);
        Require.between("picoRingMetres", picoRingMetres, 0, 100_000);
        if (sites.isPresent()) {
            Sites fixed = sites.get();
            requireCount("macro", macro, fixed.macroAt());
            requireCount("pico", pico, fixed.picoAt());
            requireCount("femto", femto, fixed.femtoAt());
            requireCount("users", users, fixed.usersAt());
            requireCovered(fixed.usersAt(), stations(fixed, macroTier, picoTier, femtoTier));
        }
    }

    /** 2 macros, 8 picos, 16 femtos, 30 users and 20 channels. */
    public static Hetnet threeTier() {
        return Json.bind(JsonNodeFactory.instance.objectNode(), Hetnet.class, Path.of(""));
    }

    public Hetnet macro(int count) {
        return set("macro", count);
    }

    public Hetnet pico(int count) {
        return set("pico", count);
    }

    public Hetnet femto(int count) {
        return set("femto", count);
    }

    public Hetnet users(int count) {
        return set("users", count);
    }

    public Hetnet channels(int count) {
        return set("channels", count);
    }

    public Hetnet qosDb(double db) {
        return set("qosDb", db);
    }

    /** The same network at fixed positions, whose lists set the numbers of stations and users. */
    public Hetnet sites(Sites fixed) {
        return new Hetnet(
                fixed.macroAt().size(),
                fixed.picoAt().size(),
                fixed.femtoAt().size(),
                fixed.usersAt().size(),
                channels,
                qosDb,
                channelKhz,
                noiseDbmPerHz,
                profitPerMbps,
                powerPricePerWatt,
                actionCost,
                macroSpacingMetres,
                picoRingMetres,
                macroTier,
                picoTier,
                femtoTier,
                Optional.of(fixed),
                drawSeed);
    }

    /** A copy with any one setting changed, as in {@code set("picoTier.radiusMetres", 200)}. */
    public Hetnet set(String setting, Object value) {
        return Settings.with(this, setting, value);
    }

    @Override
    public Kind<Hetnet> kind() {
        return new HetnetKind();
    }

    @Override
    public Optional<String> unusedUnless(String path) {
        return Optional.ofNullable(
                switch (path.split("\\.", 2)[0]) {
                    case "macroSpacingMetres" ->
                        sites.isEmpty() && macro > 1 ? null : "there are several macros and no fixed sites";
                    case "picoRingMetres" -> sites.isEmpty() && pico > 0 ? null : "there are picos and no fixed sites";
                    case "macroTier" -> macro > 0 ? null : "there are macros";
                    case "picoTier" -> pico > 0 ? null : "there are picos";
                    case "femtoTier" -> femto > 0 ? null : "there are femtos";
                    default -> null;
                });
    }

    @Override
    public Environment environment(long seed, Budget budget) {
        return new HetnetEnvironment(this, seed, budget);
    }

    @Override
    public Schedule schedule(Budget budget) {
        return Schedule.of(budget, USUAL_TRAINING_SLOTS, USUAL_EVALUATION_SLOTS);
    }

    @Override
    public int userCount() {
        return users;
    }

    /** Any station may be in range, and usually one is. */
    @Override
    public Spaces spaces() {
        return Spaces.of(users, (macro + pico + femto) * channels)
                .withAllowedActions(channels)
                .with(Spaces.Trait.UNIT_INPUTS);
    }

    @Override
    public Map<String, Object> layout() {
        return Map.of("channels", channels, "stations", macro + pico + femto, "inputs", users);
    }

    @Override
    public Meaning meaning() {
        return new Meaning(
                "for each of " + users + " users, 1 if it was satisfied",
                channels + " * r + s asks the user's station of rank r, from 0 for the strongest, for the channel s"
                        + " above the one that the user started on, counted round the band");
    }

    @Override
    public Hetnet drawn(long seed) {
        return sites(sites.orElseGet(() -> Sites.drawn(this, drawing(RunContext.of(seed)))))
                .set("drawSeed", drawSeed.orElse(seed));
    }

    /** Where the streams come from for all that a run draws once. */
    RunContext drawing(RunContext run) {
        return drawSeed.map(RunContext::of).orElse(run);
    }

    List<Station> stations(Sites at) {
        return stations(at, macroTier, picoTier, femtoTier);
    }

    private static List<Station> stations(Sites at, Tier macro, Tier pico, Tier femto) {
        return Stream.of(
                        at.macroAt().stream().map(position -> new Station("macro", macro, position)),
                        at.picoAt().stream().map(position -> new Station("pico", pico, position)),
                        at.femtoAt().stream().map(position -> new Station("femto", femto, position)))
                .flatMap(tier -> tier)
                .toList();
    }

    private static void requireCount(String name, int count, List<Position> positions) {
        if (count != positions.size()) {
            throw Require.refusal(name, count, positions.size() + ", the length of sites." + name + "At");
        }
    }

    private static void requireCovered(List<Position> users, List<Station> stations) {
        for (int user = 0; user < users.size(); user++) {
            Position position = users.get(user);
            if (stations.stream().noneMatch(station -> station.covers(position))) {
                throw new BadInputException("sites.usersAt[" + user + "] is " + Json.tree(position)
                        + "; it must be within the radius of a station");
            }
        }
    }
}
