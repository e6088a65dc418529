package fallow.sharing.optimum;

import fallow.env.Spaces;
import fallow.sharing.MarkovChannel;
import fallow.sharing.Observation;
import fallow.sharing.Policy;
import fallow.sharing.Reward;
import fallow.sharing.baseline.Forecast;
import fallow.sharing.baseline.KnownChains;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.DrawnBand;
import fallow.sharing.simulation.Sensed;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * One user who pays for its power. At an SNR of g for each mW, log₂(1 + g·p) − price·p is greatest at
 * p = 1/(price·ln 2) − 1/g. Without knowing g it keeps to the best fixed power. It takes the channel most likely to be
 * idle, and stays silent where a packet is not worth the risk.
 */
final class WaterFilling implements Solution {
    private final DrawnBand drawn;
    private final List<MarkovChannel> chains;
    private final Reward.Capacity reward;
    private final Optional<Spaces.Range> range;
    private final boolean knowsGain;
    private final double fixedMw;
    private final double onIdleAtFixed;

    WaterFilling(DrawnBand drawn, List<MarkovChannel> chains) {
        Unsolved.unless(
                drawn.size.users() == 1 && drawn.band.reward() instanceof Reward.Capacity,
                "with a power range or a known gain it needs one user and the capacity reward");
        this.drawn = drawn;
        this.chains = chains;
        reward = (Reward.Capacity) drawn.band.reward();
        range = drawn.band.spaces().amount();
        knowsGain = drawn.band.sensing().ownGain();
        fixedMw = drawn.fixedPowerMw(0);
        onIdleAtFixed = drawn.fades().mean(fade -> onIdle(fade * drawn.gains[0][0], fixedMw));
    }

    @Override
    public double meanReward() {
        Forecast forecast = Forecast.of(chains);
        double[] total = {0};
        new SensedStates(chains, forecast, 1).walk((depth, bestCase, probability) -> {
            double idle = forecast.idleNext(bestCase);
            total[0] += probability
                    * (knowsGain
                            ? drawn.fades().mean(fade -> worth(idle, mostOnIdle(fade * drawn.gains[0][0])))
                            : worth(idle, onIdleAtFixed));
            return true;
        });
        return total[0];
    }

    @Override
    public IntFunction<Policy> policies(BandEnvironment environment) {
        Sensed sensed = environment.sensed(0);
        return KnownChains.following(
                drawn,
                forecast -> user -> seen -> {
                    int best = forecast.ranked[forecast.nextSensed(sensed, 0)];
                    int channel = Forecast.channel(best);
                    if (worth(forecast.idleNext(best), knowsGain ? mostOnIdle(seen.gainPerMw()) : onIdleAtFixed) == 0) {
                        return Observation.SILENT;
                    }
                    return range.isPresent()
                            ? seen.sendAt(channel, knowsGain ? bestMw(seen.gainPerMw()) : fixedMw)
                            : seen.send(channel, bestLevel(seen.gainPerMw()));
                });
    }

    /** Of the better of sending and silence. */
    private double worth(double idle, double onIdle) {
        return Math.max(0, idle * onIdle - (1 - idle) * reward.collisionPenalty());
    }

    private double onIdle(double gainPerMw, double powerMw) {
        return reward.of(false, gainPerMw * powerMw, powerMw);
    }

    private double mostOnIdle(double gainPerMw) {
        return onIdle(gainPerMw, bestMw(gainPerMw));
    }

    private double bestMw(double gainPerMw) {
        return range.isPresent()
                ? range.get().clamp(1 / (reward.pricePerMw() * StrictMath.log(2)) - 1 / gainPerMw)
                : drawn.powersMw[bestLevel(gainPerMw)];
    }

    private int bestLevel(double gainPerMw) {
        int best = 0;
        for (int level = 1; level < drawn.powersMw.length; level++) {
            best = onIdle(gainPerMw, drawn.powersMw[level]) > onIdle(gainPerMw, drawn.powersMw[best]) ? level : best;
        }
        return best;
    }
}
