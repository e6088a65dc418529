package fallow.sharing.baseline;

import fallow.sharing.MarkovChannel;
import fallow.sharing.Observation;
import fallow.sharing.Policy;
import fallow.sharing.Sensing;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.Sensed;
import java.util.Arrays;

/** Keeps each channel's probability of being idle in the coming slot, and takes the one that an index ranks first. */
final class Beliefs implements Policy {
    @FunctionalInterface
    interface Index {
        double of(MarkovChannel chain, double idle);
    }

    private final Index index;
    private final Sensed sensed;
    private final Sensing sensing;
    private final Bet bet;
    private final MarkovChannel[] chains;
    private final double[] idle;

    /** Each channel's index, and the belief that it is of. A belief soon settles while its channel is left alone. */
    private final double[] indices;

    private final double[] indexedAt;

    Beliefs(BandEnvironment environment, int user, Forecast forecast, Index index) {
        this.index = index;
        sensed = environment.sensed(user);
        sensing = environment.drawn().band.sensing();
        bet = Bet.of(environment.drawn(), user);
        chains = new MarkovChannel[sensed.channels];
        Arrays.setAll(chains, forecast::chain);
        idle = Arrays.stream(chains).mapToDouble(MarkovChannel::idleShare).toArray();
        indices = new double[idle.length];
        indexedAt = new double[idle.length];
        Arrays.fill(indexedAt, Double.NaN);
    }

    @Override
    public int act(Observation seen) {
        watch(seen);
        int best = -1;
        for (int channel = 0; channel < idle.length; channel++) {
            if (indexedAt[channel] != idle[channel]) {
                indexedAt[channel] = idle[channel];
                indices[channel] = index.of(chains[channel], idle[channel]);
            }
            if (seen.open(channel) && (best < 0 || indices[channel] > indices[best])) {
                best = channel;
            }
        }
        return best < 0 ? seen.silent() : bet.on(seen, best, idle[best]);
    }

    @Override
    public void watch(Observation seen) {
        for (int channel = 0; channel < idle.length; channel++) {
            int state = sensed.state(channel);
            double now = state == Sensed.UNSENSED ? idle[channel] : given(state == Sensed.IDLE, idle[channel]);
            idle[channel] = chains[channel].idleNext(now);
        }
    }

    /** Bayes' rule. What the chains call impossible, such as a jammer, is taken as sensed. */
    private double given(boolean sensedIdle, double prior) {
        double ifIdle = prior * (sensedIdle ? 1 - sensing.falseAlarm() : sensing.falseAlarm());
        double ifBusy = (1 - prior) * (sensedIdle ? sensing.miss() : 1 - sensing.miss());
        return ifIdle + ifBusy > 0 ? ifIdle / (ifIdle + ifBusy) : sensedIdle ? 1 : 0;
    }
}
