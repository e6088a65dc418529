package fallow.sharing.baseline;

import fallow.sharing.Observation;
import fallow.sharing.Reward;
import fallow.sharing.simulation.DrawnBand;

/** Whether to send on a channel: always under the threshold reward, as in the paper, and else for an expected gain. */
public record Bet(int level, double onIdle, double onBusy, boolean always) {
    public static Bet of(DrawnBand drawn, int user) {
        double powerMw = drawn.fixedPowerMw(user);
        double snr = powerMw * drawn.gains[user][user];
        return new Bet(
                drawn.payoffs.topLevel(),
                drawn.payoffs.at(false, snr, powerMw),
                drawn.payoffs.at(true, snr, powerMw),
                drawn.band.reward() instanceof Reward.Threshold);
    }

    /** The mean reward on a channel that is idle with this probability. */
    public double expected(double idle) {
        return idle * onIdle + (1 - idle) * onBusy;
    }

    /** The action for such a channel. */
    int on(Observation seen, int channel, double idle) {
        return always || expected(idle) > 0 ? seen.send(channel, level) : Observation.SILENT;
    }
}
