package fallow.sharing.optimum;

import fallow.input.BadInputException;
import fallow.radio.Fading;
import fallow.sharing.Band;
import fallow.sharing.MarkovChannel;
import fallow.sharing.Policy;
import fallow.sharing.PrimaryModel;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.DrawnBand;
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
            throw new BadInputException("the method optimum cannot run here: " + none.getMessage(), none);
        }
    }

    /** NaN where the band has no solution. */
    static double meanReward(DrawnBand drawn) {
        try {
            return solve(drawn).meanReward();
        } catch (Unsolved none) {
            return Double.NaN;
        }
    }

    private static Solution solve(DrawnBand drawn) {
        Band band = drawn.band;
        boolean ownChannel = band.sensing().ownChannelOnly();
        Unsolved.unless(band.traffic().isEmpty(), "it is not known for queues");
        Unsolved.unless(band.jammer().isEmpty(), "it needs independent Markov channels and no jammer");
        if (band.primary() instanceof PrimaryModel.Hopping hopping && (ownChannel || hopping.moveProbability() < 1)) {
            return new Switching(drawn, hopping);
        }
        var chains = drawn.evaluatedChains()
                .orElseThrow(() -> new Unsolved("it needs independent Markov channels and no jammer"));
        // Where channels have no memory, nothing is lost by sensing only one.
        if (ownChannel && !chains.stream().allMatch(MarkovChannel::memoryless)) {
            return new Restless(drawn, chains);
        }
        Unsolved.unless(
                !band.sensing().errs() && (ownChannel || !drawn.size.partialSensing()),
                "it needs perfect sensing and no fading");
        boolean fades = band.propagation().fading() != Fading.NONE;
        return band.powerRangeMw().isPresent() || (fades && band.sensing().ownGain())
                ? new WaterFilling(drawn, chains)
                : Optimum.solution(drawn);
    }
}
