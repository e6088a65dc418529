package fallow.sharing;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonFormat.Feature;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import fallow.env.Schedule;
import fallow.env.SlottedScenario;
import fallow.env.Spaces;
import fallow.experiment.Budget;
import fallow.experiment.Kind;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import fallow.experiment.Scenarios;
import fallow.input.BadInputException;
import fallow.input.Conditional;
import fallow.input.Default;
import fallow.input.FileAccess;
import fallow.input.Json;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.measurement.MarkovFit;
import fallow.measurement.Occupancy;
import fallow.radio.Fading;
import fallow.radio.PathLoss;
import fallow.sharing.optimum.Solution;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.DrawnBand;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A spectrum-sharing scenario. Each method that takes a value gives a changed copy.
 *
 * <pre>{@code
 * Band.markov(8).users(4).activeRate(0.3).powersMw(1, 10, 100)
 * }</pre>
 *
 * @param channels the primary users' chains, unless there is a {@code trace}
 * @param activeRate the probability that a user has something to send in a slot: one for all, or one each
 * @param traffic queues, in place of {@code activeRate}
 * @param powerRangeMw the least and the most of a power that users choose freely, in place of {@code powersMw}
 * @param noiseDbm the noise power B·N₀ in a channel
 * @param ownerLimit the most that the share of an owner's busy slots in which it is hit may be, on every channel
 * @param drawSeed the seed that draws all that stays fixed through a run, in place of the run's own: see {@link #drawn}
 */
public record Band(
        Optional<Roster<MarkovChannel>> channels,
        Optional<Trace> trace,
        @Default("1") Roster<Link> users,

        @Default("1")
        @JsonFormat(with = {Feature.ACCEPT_SINGLE_VALUE_AS_ARRAY, Feature.WRITE_SINGLE_ELEM_ARRAYS_UNWRAPPED})
        List<Double> activeRate,

        Optional<Traffic> traffic,
        @Default("[20]") List<Double> powersMw,
        Optional<List<Double>> powerRangeMw,
        @Default("-80") double noiseDbm,
        @Default("5") double carrierGhz,
        @Default("{\"type\": \"threshold\"}") Reward reward,
        @Default("{}") Propagation propagation,
        @Default("{}") Sensing sensing,
        @Default("{\"type\": \"markov\"}") PrimaryModel primary,
        Optional<Jammer> jammer,
        Optional<Double> ownerLimit,
        Optional<Long> drawSeed)
        implements SlottedScenario, Conditional {

    public static final int MAX_CHANNELS = 1024;
    public static final int MAX_USERS = 256;
    public static final int MAX_POWER_LEVELS = 32;
    private static final double MAX_POWER_MW = 1e9;
    private static final List<Double> USUAL_POWERS_MW = List.of(20.0);
    private static final int USUAL_TRAINING_SLOTS = 200_000;
    private static final int USUAL_EVALUATION_SLOTS = 50_000;

    public Band {
        if (channels.isPresent() == trace.isPresent()) {
            throw new BadInputException("a band needs either \"channels\" or \"trace\", and not both");
        }
        int channelCount = channelCount(channels, trace);
        Require.between("the number of channels", channelCount, 1, MAX_CHANNELS);
        Require.between("the number of users", users.count(), 1, MAX_USERS);
        activeRate = Require.entries("activeRate", activeRate, MAX_USERS);
        activeRate.forEach(rate -> Require.probability("activeRate", rate));
        if (activeRate.size() != 1 && activeRate.size() != users.count()) {
            throw Require.refusal(
                    "activeRate", activeRate, "one number, or one for each of " + users.count() + " users");
        } else if (activeRate.stream().allMatch(rate -> rate == 0)) {
            throw Require.refusal("activeRate", 0, "above 0 for at least one user");
        } else if (traffic.isPresent() && activeRate.stream().anyMatch(rate -> rate != 1)) {
            throw Require.refusal(
                    "activeRate", activeRate, "left out beside \"traffic\", whose queues decide who is active");
        }
        powersMw = Require.entries("powersMw", powersMw, MAX_POWER_LEVELS);
        powersMw.forEach(power -> Require.positive("powersMw", power, MAX_POWER_MW));
        powerRangeMw = powerRangeMw.map(Band::checkedRange);
        if (powerRangeMw.isPresent() && !powersMw.equals(USUAL_POWERS_MW)) {
            throw Require.refusal("powersMw", powersMw, "left out beside \"powerRangeMw\", which takes its place");
        }
        Require.between("noiseDbm", noiseDbm, -300, 100);
        Require.between("carrierGhz", carrierGhz, 0.001, 1000);
        if (trace.isPresent() && !(primary instanceof PrimaryModel.Markov)) {
            throw new BadInputException("\"primary\" cannot be set beside \"trace\", which has its own primary users");
        }
        primary.check(channelCount);
        ownerLimit.ifPresent(limit -> Require.probability("ownerLimit", limit));
    }

    private static List<Double> checkedRange(List<Double> ends) {
        if (ends.size() != 2 || !(ends.get(0) < ends.get(1))) {
            throw Require.refusal("powerRangeMw", ends, "two powers, [least, most], of which the first is lower");
        }
        ends.forEach(power -> Require.between("powerRangeMw", power, 0, MAX_POWER_MW));
        return List.copyOf(ends);
    }

    /** Channels whose chains each seed draws, one user, and the defaults of a scenario file. */
    public static Band markov(int channels) {
        return Json.bind(JsonNodeFactory.instance.objectNode().put("channels", channels), Band.class, Path.of(""));
    }

    public static Band of(List<MarkovChannel> channels) {
        return markov(1).set("channels", Roster.of(channels));
    }

    /** The Markov chains that were fitted to a recording. */
    public static Band fitted(MarkovFit fit) {
        return of(IntStream.range(0, fit.channels())
                .mapToObj(channel -> new MarkovChannel(fit.stayIdle(channel), fit.stayBusy(channel)))
                .toList());
    }

    /** Replays a recording: see {@link Trace}. */
    public static Band replay(Occupancy occupancy, double trainShare) {
        return markov(1).from(Optional.empty(), Optional.of(new Trace(occupancy, trainShare, Optional.empty())));
    }

    /** Replays an occupancy trace in which a 1 means {@code one}. */
    public static Band replay(Path file, Occupancy.One one, double trainShare) {
        return markov(1).from(Optional.empty(), Optional.of(Trace.read(new Trace.InFile(file, one, trainShare))));
    }

    public static Band load(Path file) {
        return Scenarios.load(file, Band.class);
    }

    /** Changes any setting by its name, as a sweep does. */
    public Band set(String setting, Object value) {
        return Settings.with(this, setting, value);
    }

    /** So many users. The first keep any listed positions, and each seed draws those of the rest. */
    public Band users(int count) {
        return set("users", count);
    }

    public Band users(Link first, Link... more) {
        return set(
                "users",
                Roster.of(Stream.concat(Stream.of(first), Arrays.stream(more)).toList()));
    }

    /** One rate for all users, or one each. */
    public Band activeRate(double... rates) {
        return set("traffic", Optional.empty()).set("activeRate", rates);
    }

    /** A queue at each user: see {@link Traffic}. */
    public Band traffic(double arrivalRate, int bufferPackets) {
        return activeRate(1).set("traffic", new Traffic(arrivalRate, bufferPackets));
    }

    public Band powersMw(double... levels) {
        return set("powerRangeMw", Optional.empty()).set("powersMw", levels);
    }

    public Band powerRangeMw(double least, double most) {
        return set("powersMw", USUAL_POWERS_MW).set("powerRangeMw", List.of(least, most));
    }

    public Band noiseDbm(double dbm) {
        return set("noiseDbm", dbm);
    }

    public Band carrierGhz(double ghz) {
        return set("carrierGhz", ghz);
    }

    public Band reward(Reward rule) {
        return set("reward", rule);
    }

    public Band pathLoss(PathLoss model) {
        return set("pathLoss", model);
    }

    public Band shadowing(boolean on) {
        return set("shadowing", on);
    }

    public Band rayleighFading() {
        return set("fading", Fading.RAYLEIGH);
    }

    public Band ricianFading(double kFactor) {
        return set("fading", Fading.RICIAN).set("kFactor", kFactor);
    }

    public Band sensingErrors(double miss, double falseAlarm) {
        return set("miss", miss).set("falseAlarm", falseAlarm);
    }

    public Band sensedPerSlot(int channelCount) {
        return set("channelsPerSlot", channelCount);
    }

    /** Users sense only the channel that they sent on. */
    public Band ownChannelSensing() {
        return set("scope", Sensing.Scope.OWN_CHANNEL);
    }

    public Band primary(PrimaryModel model) {
        return set("primary", model);
    }

    /** Primary users that follow a rule with no state of its own. One with state needs {@link #primary}. */
    public Band primaryRule(PrimaryUsers rule) {
        return primary((chains, random) -> rule);
    }

    public Band jammer(int dwellSlots, int width) {
        return set("jammer", new Jammer(dwellSlots, width));
    }

    /**
     * Guarantees for every method that no owner is hit in more than 1 + {@code share} × its busy slots, in training and
     * again in the evaluation. The band closes a channel whose {@link Observation#credit} is used up.
     */
    public Band ownerLimit(double share) {
        return set("ownerLimit", share);
    }

    /**
     * This band as one seed draws it, and so the same for all seeds. Its channels and positions are written out, and
     * {@code drawSeed} fixes the rest: the shadowing, and the primary users' phases or order of hops.
     */
    @Override
    public Band drawn(long seed) {
        RunContext run = RunContext.of(seed);
        Band placed = set("users", Roster.of(links(run))).set("drawSeed", drawSeed.orElse(seed));
        return trace.isPresent() ? placed : placed.set("channels", Roster.of(chains(run)));
    }

    /** The source of all that is drawn once and then stays fixed through this run. */
    public RunContext fixedDraws(RunContext run) {
        return drawSeed.map(RunContext::of).orElse(run);
    }

    public int channelCount() {
        return channelCount(channels, trace);
    }

    private static int channelCount(Optional<Roster<MarkovChannel>> channels, Optional<Trace> trace) {
        return channels.map(Roster::count)
                .orElseGet(() -> trace.orElseThrow().occupancy().channels());
    }

    @Override
    public int userCount() {
        return users.count();
    }

    public double activeRateOf(int user) {
        return activeRate.get(activeRate.size() == 1 ? 0 : user);
    }

    /** The exact best mean reward for a seed's draw, or NaN where there is none: see {@link Methods#optimum}. */
    public double optimum(long seed) {
        return reference(RunContext.of(seed)).metric("optimum");
    }

    public BandSize size() {
        return new BandSize(channelCount(), powersMw.size(), userCount(), sensing.partial(channelCount()));
    }

    @Override
    public BandEnvironment environment(long seed, Budget budget) {
        return new BandEnvironment(this, seed, budget);
    }

    /** A recording is scored at most once through the part that it holds out. */
    @Override
    public Schedule schedule(Budget budget) {
        Schedule usual =
                Schedule.of(budget, sensing.slowdown(channelCount()) * USUAL_TRAINING_SLOTS, USUAL_EVALUATION_SLOTS);
        return trace.map(recording ->
                        Math.min(recording.heldOutSlots(), budget.evalSlots().orElse(Integer.MAX_VALUE)))
                .map(heldOut -> new Schedule(usual.trainingSlots(), heldOut, Schedule.ENDLESS))
                .orElse(usual);
    }

    @Override
    public Spaces spaces() {
        int credits = ownerLimit.isPresent() ? channelCount() : 0;
        int inputs = size().features() + (sensing.ownGain() ? 1 : 0) + (traffic.isPresent() ? 1 : 0) + credits;
        return new Spaces(
                        inputs,
                        size().actions(),
                        size().actions(),
                        sensing.history(channelCount()),
                        powerRangeMw.map(ends -> new Spaces.Range(ends.get(0), ends.get(1))),
                        credits,
                        List.of(Spaces.Trait.UNIT_INPUTS))
                .with(Spaces.Trait.CREDITS, credits > 0)
                .with(Spaces.Trait.FREE_CLASHES, reward instanceof Reward.Ack && userCount() > 1)
                .with(Spaces.Trait.RESENDS, traffic.isPresent());
    }

    @Override
    public Map<String, Object> layout() {
        return BandLayout.of(this);
    }

    @Override
    public Meaning meaning() {
        return BandLayout.inWords(this);
    }

    @Override
    public Map<String, SlottedScenario> extremes() {
        return Map.of(
                "with every channel busy", allOn(new MarkovChannel(0, 1)),
                "with every channel idle", allOn(new MarkovChannel(1, 0)));
    }

    @Override
    public Kind<Band> kind() {
        return new SharingKind();
    }

    @Override
    public Outcome reference(RunContext run) {
        return Solution.reference(new DrawnBand(this, run));
    }

    @Override
    public Band forTuning() {
        return from(channels, trace.map(Trace::withoutHeldOut));
    }

    @Override
    public Optional<String> caveat(Budget budget) {
        long lastSlot = schedule(budget).slots();
        if (primary instanceof PrimaryModel.Changing changing && changing.atSlot() > lastSlot) {
            return Optional.of("The channels never change: atSlot is " + changing.atSlot()
                    + ", and the run ends at slot " + lastSlot + ".");
        }
        return trace.flatMap(recording -> recording.caveat(budget));
    }

    @Override
    public Optional<String> unusedUnless(String path) {
        boolean scheduled = !primary.readsChains();
        boolean sweeps = jammer.filter(each -> each.width() > 0 && each.width() < channelCount())
                .isPresent();
        return Optional.ofNullable(
                switch (path) {
                    case "channels.stayIdle", "channels.stayBusy" ->
                        scheduled ? "primary is markov, correlated or changing" : null;
                    case "primary.coupling", "sensing.channelsPerSlot" ->
                        channelCount() == 1 ? "there are several channels" : null;
                    case "sensing.ownGain" -> propagation.fading() == Fading.NONE ? "there is fading" : null;
                    case "jammer.dwellSlots" -> sweeps ? null : "the jammer covers some channels and not all";
                    default -> null;
                });
    }

    /** A recording that is only in memory is written beside the file, under its name plus {@code .trace.csv}. */
    @Override
    public void save(Path file) {
        trace.ifPresent(replayed ->
                FileAccess.requireNotSource(file, replayed.occupancy().sources()));
        if (!builtIn(reward, Reward.class) || !builtIn(primary, PrimaryModel.class)) {
            throw new BadInputException(
                    file + ": a reward or primary-user model that is your own code cannot be saved");
        } else if (trace.isPresent() && trace.get().origin().isEmpty()) {
            Path beside = file.resolveSibling(file.getFileName() + ".trace.csv");
            from(channels, Optional.of(trace.get().savedTo(beside))).save(file);
        } else {
            SlottedScenario.super.save(file);
        }
    }

    private static boolean builtIn(Object part, Class<?> family) {
        return part.getClass().getEnclosingClass() == family;
    }

    /** The same users on plain Markov channels that all follow one chain. */
    private Band allOn(MarkovChannel chain) {
        List<MarkovChannel> chains = Collections.nCopies(channelCount(), chain);
        return primary(PrimaryModel.markov()).from(Optional.of(Roster.of(chains)), Optional.empty());
    }

    /** The chains that a run meets; none for a recording. */
    public List<MarkovChannel> chains(RunContext run) {
        RunContext draws = fixedDraws(run);
        return channels.map(all -> all.orDrawn(channel -> MarkovChannel.draw(draws.random("chain", channel))))
                .orElse(List.of());
    }

    /** The positions that a run meets. */
    public List<Link> links(RunContext run) {
        return users.orDrawn(user -> Link.draw(fixedDraws(run).random("position", user)));
    }

    private Band from(Optional<Roster<MarkovChannel>> chains, Optional<Trace> recording) {
        return new Band(
                chains,
                recording,
                users,
                activeRate,
                traffic,
                powersMw,
                powerRangeMw,
                noiseDbm,
                carrierGhz,
                reward,
                propagation,
                sensing,
                primary,
                jammer,
                ownerLimit,
                drawSeed);
    }
}
