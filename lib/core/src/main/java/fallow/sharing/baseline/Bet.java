package fallow.sharing.baseline;

import fallow.sharing.Observation;
import fallow.sharing.Reward;
import fallow.sharing.simulation.DrawnBand;

/** Whether to send on a channel: always under the threshold reward, as in the paper, and else for an expected gain. */
record Bet(int level, double onIdle, double onBusy, boolean always) {
    static Bet of(DrawnBand drawn, int user) {
        double powerMw = drawn.fixedPowerMw(user);
        double snr = powerMw * drawn.gains[user][user];
        return new Bet(
                drawn.payoffs.topLevel(),
                drawn.payoffs.at(false, snr, powerMw),
                drawn.payoffs.at(true, snr, powerMw),
                drawn.band.reward() instanceof Reward.Threshold);
    }

    /** The action for a channel that is idle with this probability. */
    int on(Observation seen, int channel, double idle) {
        return always || idle * onIdle + (1 - idle) * onBusy > 0 ? seen.send(channel, level) : Observation.SILENT;
    }
}
