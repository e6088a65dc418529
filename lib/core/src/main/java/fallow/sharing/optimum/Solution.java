package fallow.sharing.optimum;

import fallow.experiment.Outcome;
import fallow.input.BadInputException;
import fallow.radio.Fading;
import fallow.sharing.Band;
import fallow.sharing.MarkovChannel;
import fallow.sharing.Policy;
import fallow.sharing.PrimaryModel;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.DrawnBand;
import java.util.Map;
import java.util.function.IntFunction;

/** The best rule for what a band's users can see and control, on the bands where it is known exactly. */
public interface Solution {
    /** Per active slot. */
    double meanReward();

    /** Each user's part in it. */
    IntFunction<Policy> policies(BandEnvironment environment);

    /** Solves a band, or refuses it with the reason. */
    static Solution of(DrawnBand drawn) {
        try {
            return solve(drawn);
        } catch (Unsolved none) {
            throw new BadInputException("the method optimum cannot run here: " + none.reason, none);
        }
    }

    /** The column {@code optimum}, or the reason why the band has none. */
    static Outcome reference(DrawnBand drawn) {
        try {
            return new Outcome(Map.of("optimum", solve(drawn).meanReward()));
        } catch (Unsolved none) {
            return Outcome.withoutOptimum(none.reason);
        }
    }

    private static Solution solve(DrawnBand drawn) {
        Band band = drawn.band;
        boolean ownChannel = band.sensing().ownChannelOnly();
        boolean unlimited = band.ownerLimit().isEmpty();
        Unsolved.unless(band.traffic().isEmpty(), "it is not known for queues");
        Unsolved.unless(band.trace().isEmpty(), "it is not known for a recording");
        Unsolved.unless(band.jammer().isEmpty(), "it is not known with a jammer");
        if (unlimited
                && band.primary() instanceof PrimaryModel.Hopping hopping
                && (ownChannel || hopping.moveProbability() < 1)) {
            return new Switching(drawn, hopping);
        }
        var chains = drawn.evaluatedChains()
                .orElseThrow(() ->
                        new Unsolved("it needs independent Markov channels that stay the same through the evaluation"));
        // Where channels have no memory, nothing is lost by sensing only one.
        if (ownChannel && !chains.stream().allMatch(MarkovChannel::memoryless)) {
            Unsolved.unless(unlimited, "under ownerLimit it needs users who sense the whole band");
            return new Restless(drawn, chains);
        }
        Unsolved.unless(
                !band.sensing().errs() && (ownChannel || !drawn.size.partialSensing()),
                "it needs perfect sensing of every channel");
        boolean fades = band.propagation().fading() != Fading.NONE;
        if (band.powerRangeMw().isPresent() || (fades && band.sensing().ownGain())) {
            Unsolved.unless(unlimited, "under ownerLimit it needs listed powers and no fading");
            return new WaterFilling(drawn, chains);
        }
        Unsolved.unless(!fades, "under fading it needs one user who knows its gain, or a power range");
        return unlimited
                ? new Optimum(drawn, chains)
                : new LimitedOptimum(drawn, chains, band.ownerLimit().orElseThrow());
    }
}
