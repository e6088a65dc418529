package fallow.access;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import fallow.env.Environment;
import fallow.env.Schedule;
import fallow.env.SlottedScenario;
import fallow.env.Spaces;
import fallow.experiment.Budget;
import fallow.experiment.Kind;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.Default;
import fallow.input.Json;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.radio.Decibels;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/**
 * Users who always have a packet, and in each slot stay silent or send on one channel. A packet gets through if it is
 * alone on its channel, and then earns the rate bandwidthMhz·log₂(1 + SNR) in Mbit/s.
 *
 * @param episodeSlots the slots after which all memories are emptied
 * @param snrDb one value for all channels, or one for each
 * @param neighbours nodes of other networks, whose packets count in the throughput and in any sum of rates
 */
public record Contention(
        @Default("4") int users,
        @Default("1") int channels,
        @Default("50") int episodeSlots,
        @Default("competitive") AccessObjective objective,
        @Default("20") double bandwidthMhz,
        @Default("[35]") List<Double> snrDb,
        @Default("[]") List<Neighbour> neighbours)
        implements SlottedScenario {
    private static final int MAX_CHANNELS = 256;
    private static final int USUAL_TRAINING_EPISODES = 2000;
    private static final int MOST_USUAL_SLOTS_BESIDE_NEIGHBOURS = 200_000;
    private static final int MOST_USUAL_HISTORY = 128;
    private static final int USUAL_EVALUATION_SLOTS = 50_000;

    public Contention {
        Require.between("users", users, 1, 1000);
        Require.between("channels", channels, 1, MAX_CHANNELS);
        Require.between("episodeSlots", episodeSlots, 1, 10_000);
        Require.between("bandwidthMhz", bandwidthMhz, 1e-6, 1e5);
        snrDb = Require.entries("snrDb", snrDb, MAX_CHANNELS);
        snrDb.forEach(db -> Require.between("snrDb", db, -50, 100));
        if (snrDb.size() != 1 && snrDb.size() != channels) {
            throw new BadInputException("snrDb has " + snrDb.size() + " entries; it must have 1, or one for each of "
                    + channels + " channels");
        }
        Require.between("the number of neighbours", neighbours.size(), 0, 1000);
        neighbours = List.copyOf(neighbours);
        neighbours.forEach(neighbour -> Require.between("a neighbour's channel", neighbour.channel(), 1, channels));
    }

    /** Competitive users on equal channels, in episodes of 50 slots. */
    public static Contention of(int users, int channels) {
        var keys = JsonNodeFactory.instance.objectNode().put("users", users).put("channels", channels);
        return Json.bind(keys, Contention.class, Path.of(""));
    }

    public Contention users(int count) {
        return Settings.with(this, "users", count);
    }

    public Contention channels(int count) {
        return Settings.with(this, "channels", count);
    }

    public Contention episodeSlots(int count) {
        return Settings.with(this, "episodeSlots", count);
    }

    public Contention objective(AccessObjective goal) {
        return Settings.with(this, "objective", goal);
    }

    public Contention bandwidthMhz(double mhz) {
        return Settings.with(this, "bandwidthMhz", mhz);
    }

    public Contention snrDb(double first, double... others) {
        var all = DoubleStream.concat(DoubleStream.of(first), Arrays.stream(others));
        return Settings.with(this, "snrDb", all.boxed().toList());
    }

    public Contention neighbours(Neighbour... nodes) {
        return Settings.with(this, "neighbours", List.of(nodes));
    }

    /** What a packet earns on each channel. */
    double[] ratesMbps() {
        double[] rates = new double[channels];
        Arrays.setAll(
                rates,
                channel -> bandwidthMhz
                        * StrictMath.log1p(Decibels.toLinear(snrDb.get(channel % snrDb.size())))
                        / StrictMath.log(2));
        return rates;
    }

    @Override
    public Kind<Contention> kind() {
        return new RandomAccessKind();
    }

    @Override
    public Environment environment(long seed, Budget budget) {
        var environment = new AccessEnvironment(this, schedule(budget));
        environment.reset(seed);
        return environment;
    }

    @Override
    public Outcome reference(RunContext run) {
        return new Outcome(neighbours.isEmpty() ? Map.of() : Map.of("optimum", Coexistence.bestThroughput(this)));
    }

    @Override
    public Schedule schedule(Budget budget) {
        int most = neighbours.isEmpty() ? Integer.MAX_VALUE : MOST_USUAL_SLOTS_BESIDE_NEIGHBOURS;
        return Schedule.of(budget, Math.min(most, USUAL_TRAINING_EPISODES * episodeSlots), USUAL_EVALUATION_SLOTS)
                .inEpisodes(episodeSlots);
    }

    @Override
    public int userCount() {
        return users;
    }

    @Override
    public Spaces spaces() {
        Spaces spaces = Spaces.of((neighbours.isEmpty() ? 2 : 5) * channels + 2, channels + 1)
                .with(Spaces.Trait.UNIT_INPUTS)
                .with(Spaces.Trait.FREE_CLASHES, objective == AccessObjective.COMPETITIVE && users > 1);
        // Two frames show a TDMA node's pattern through the others' packets.
        return neighbours.stream()
                .map(Neighbour::frameSlots)
                .max(Integer::compare)
                .map(frame -> spaces.withHistory(Math.min(MOST_USUAL_HISTORY, 2 * frame)))
                .orElse(spaces);
    }

    @Override
    public Contention drawn(long seed) {
        return this;
    }

    @Override
    public Map<String, Object> layout() {
        return Map.of(
                "channels",
                channels,
                "inputs",
                spaces().stateSize(),
                "history",
                spaces().history().orElse(1));
    }

    @Override
    public Meaning meaning() {
        return new Meaning(
                "the last action, as one 1 among " + (channels + 1) + " entries; then a 1 for each channel; then 1 if"
                        + " the last packet got through"
                        + (neighbours.isEmpty()
                                ? ""
                                : "; then, after a silent slot, for each channel a 1 in one of three entries: it was empty, or carried a packet, or a collision"),
                "0 is silence, and 1 to " + channels + " send on that channel");
    }
}
