package fallow.sharing.optimum;

import fallow.radio.Fading;
import fallow.sharing.Band;
import fallow.sharing.simulation.DrawnBand;
import java.util.Arrays;

/** What a band's only user expects from a packet, by the probability that its channel is idle. */
final class LoneUser {
    private final double[] onIdle;
    private final double[] onBusy;

    LoneUser(DrawnBand drawn) {
        Band band = drawn.band;
        Unsolved.unless(
                drawn.size.users() == 1 && drawn.alwaysActive(),
                "on these channels it needs one user, who is always active");
        Unsolved.unless(
                !band.sensing().errs()
                        && band.sensing().channelsPerSlot().isEmpty()
                        && band.propagation().fading() == Fading.NONE
                        && band.powerRangeMw().isEmpty(),
                "on these channels it needs perfect sensing, no fading and listed powers");
        onIdle = new double[drawn.powersMw.length];
        onBusy = new double[onIdle.length];
        Arrays.setAll(onIdle, level -> drawn.payoffs.alone(0, level));
        Arrays.setAll(onBusy, level -> drawn.payoffs.of(true, drawn.powersMw[level] * drawn.gains[0][0], level));
        for (int level = 0; level < onIdle.length; level++) {
            Unsolved.unless(onIdle[level] >= onBusy[level], "it needs a reward that is no higher on a busy channel");
        }
    }

    int bestLevel(double idle) {
        int best = 0;
        for (int level = 1; level < onIdle.length; level++) {
            best = expected(idle, level) > expected(idle, best) ? level : best;
        }
        return best;
    }

    /** At the best level. */
    double expected(double idle) {
        return expected(idle, bestLevel(idle));
    }

    private double expected(double idle, int level) {
        return idle * onIdle[level] + (1 - idle) * onBusy[level];
    }
}
