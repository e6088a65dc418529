package fallow.sharing;

import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.radio.Decibels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A band as one seed draws it: everything that stays fixed through a run. */
final class World {
    private static final int TRAINING_SLOTS = 200_000;
    private static final int EVALUATION_SLOTS = 50_000;
    private static final int COUNTED_SLOTS = 20_000;

    final Band band;
    final Shape shape;
    final RunContext run;
    final int trainingSlots;
    final int evaluationSlots;
    final double[] powersMw;
    final double[] activeRates;
    /** [transmitter][receiver]: the power received over the noise, for each mW sent. */
    final double[][] gains;

    final Payoffs payoffs;
    private final List<MarkovChannel> chains;
    /** By whether the chains have changed. */
    private final Map<Boolean, Forecast> forecasts = new HashMap<>();

    private final Map<Forecast, Optimum> optima = new HashMap<>();
    private final Map<Integer, RunningCounts> runningCounts = new HashMap<>();
    private final Map<Double, Double> fadesByShare = new HashMap<>();

    World(Band band, RunContext run) {
        this.band = band;
        this.run = run;
        shape = Shape.of(band);
        trainingSlots = trainingSlots(run.budget());
        evaluationSlots = evaluationSlots(band, run.budget());
        powersMw = band.powersMw().stream().mapToDouble(power -> power).toArray();
        activeRates = IntStream.range(0, shape.users())
                .mapToDouble(band::activeRateOf)
                .toArray();
        chains = band.trace().isPresent() ? List.of() : band.chains(run);
        gains = gains(band, run);
        payoffs = new Payoffs(band.reward(), powersMw, gains);
    }

    static int trainingSlots(Budget budget) {
        return budget.trainingSlots(TRAINING_SLOTS);
    }

    static int evaluationSlots(Band band, Budget budget) {
        return band.trace()
                .map(trace -> Math.min(trace.heldOutSlots(), budget.evalSlots().orElse(Integer.MAX_VALUE)))
                .orElseGet(() -> budget.evaluationSlots(EVALUATION_SLOTS));
    }

    private static double[][] gains(Band band, RunContext run) {
        List<Link> links = band.links(run);
        Propagation paths = band.propagation();
        double[][] gains = new double[links.size()][links.size()];
        for (int from = 0; from < links.size(); from++) {
            var shadows = run.random("shadowing", from);
            for (int to = 0; to < links.size(); to++) {
                double metres = links.get(from).tx().metresTo(links.get(to).rx());
                double lossDb = paths.pathLoss().db(metres, band.carrierGhz()) + paths.wallsDb();
                if (paths.shadowing()) {
                    lossDb += paths.pathLoss().shadowingDb(metres, band.carrierGhz()) * shadows.nextGaussian();
                }
                gains[from][to] = Decibels.toLinear(-lossDb - band.noiseDbm());
            }
        }
        return gains;
    }

    /** Slot 0 is only sensed. Slots 1 to {@link #trainingSlots} train, and the rest evaluate. */
    PrimaryUsers primaryUsers() {
        return band.trace()
                .map(trace -> trace.replay(trainingSlots))
                .orElseGet(() -> band.primary().start(chains, run.random("primary layout")));
    }

    /** The independent chains that hold through the whole evaluation, where there are any. */
    Optional<List<MarkovChannel>> evaluatedChains() {
        if (band.primary() instanceof PrimaryModel.Changing changing) {
            return changing.atSlot() <= trainingSlots
                    ? Optional.of(changing.changed(chains))
                    : Optional.of(chains).filter(all -> changing.atSlot() > trainingSlots + evaluationSlots);
        }
        return Optional.of(chains).filter(all -> !all.isEmpty() && band.primary() instanceof PrimaryModel.Markov);
    }

    /** The slot from which {@link #forecastAt} differs from that of slot 0. */
    int changeSlot() {
        return band.primary() instanceof PrimaryModel.Changing changing ? changing.atSlot() : Integer.MAX_VALUE;
    }

    /** What the transition matrices say: the true ones, or else those counted without a look at the evaluation. */
    Forecast forecastAt(int slot) {
        PrimaryModel model = band.primary();
        boolean changed = model instanceof PrimaryModel.Changing changing && slot >= changing.atSlot();
        return forecasts.computeIfAbsent(changed, unused -> {
            if (model instanceof PrimaryModel.Changing changing) {
                return Forecast.of(changed ? changing.changed(chains) : chains);
            }
            boolean markov = model instanceof PrimaryModel.Markov || model instanceof PrimaryModel.Correlated;
            return markov && !chains.isEmpty() ? Forecast.of(chains) : count();
        });
    }

    private Forecast count() {
        int slots = band.trace().map(Trace::trainingSlots).orElse(COUNTED_SLOTS);
        PrimaryUsers users = band.trace().map(trace -> trace.replay(slots - 1)).orElseGet(this::primaryUsers);
        var random = run.random("counted primary users");
        var counts = new TransitionCounts(shape.channels());
        var state = new Sensed(shape.channels(), false);
        boolean[] busy = new boolean[shape.channels()];
        for (int slot = 0; slot < slots; slot++) {
            users.advance(slot, busy, random);
            state.setAll(busy);
            counts.add(state);
        }
        return counts.forecast();
    }

    /** Without errors all users sense the same, and one count serves them. */
    RunningCounts runningCounts(int user) {
        return runningCounts.computeIfAbsent(
                band.sensing().errs() ? user : 0, unused -> new RunningCounts(shape.channels(), trainingSlots));
    }

    /** Worked out once, however many users ask. */
    Optimum optimum(Forecast forecast) {
        return optima.computeIfAbsent(forecast, unused -> new Optimum(this, forecast));
    }

    /** The fade that is exceeded in a share of the slots, likewise. */
    double fadeExceeded(double share) {
        Propagation paths = band.propagation();
        return fadesByShare.computeIfAbsent(share, unused -> paths.fading().gainExceeded(paths.kFactor(), share));
    }
}
