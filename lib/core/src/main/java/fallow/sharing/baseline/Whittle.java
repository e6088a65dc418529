package fallow.sharing.baseline;

import fallow.sharing.MarkovChannel;
import fallow.sharing.Policy;
import fallow.sharing.simulation.BandEnvironment;
import java.util.function.IntFunction;

/**
 * The channel of the highest Whittle index: the payment for leaving it alone at which sending on it is just as good,
 * counting what is learnt there. Where sensing does not depend on the choice, the index is the belief itself.
 */
public record Whittle() implements Baseline {
    /** Beyond this many slots, a belief is taken to have settled. */
    private static final int MAX_WAIT_SLOTS = 1_000_000;

    @Override
    public String name() {
        return "whittle";
    }

    @Override
    public IntFunction<Policy> policies(BandEnvironment environment) {
        Beliefs.Index index =
                environment.drawn().band.sensing().ownChannelOnly() ? Whittle::index : (chain, idle) -> idle;
        return KnownChains.following(
                environment.drawn(), forecast -> user -> new Beliefs(environment, user, forecast, index));
    }

    /** Liu and Zhao's (2010) closed form for the mean reward, at a belief {@code idle} for the coming slot. */
    static double index(MarkovChannel chain, double idle) {
        double afterIdle = chain.idleAfter(false);
        double afterBusy = chain.idleAfter(true);
        double settled = chain.idleShare();
        if (idle <= Math.min(afterIdle, afterBusy) || idle >= Math.max(afterIdle, afterBusy)) {
            return idle;
        }
        double fall = idle - chain.idleNext(idle);
        if (afterIdle < afterBusy) {
            double rebound = chain.idleNext(afterIdle);
            return idle < settled
                    ? (afterBusy + fall) / (1 + afterBusy - rebound - fall)
                    : afterBusy / (1 + afterBusy - Math.max(idle, rebound));
        } else if (idle >= settled) {
            return idle / (1 - afterIdle + idle);
        }
        // The slots that a channel found busy takes to rise above this belief, and the belief that it then has.
        double memory = afterIdle - afterBusy;
        double wait = Math.min(
                MAX_WAIT_SLOTS,
                1 + Math.floor(StrictMath.log((settled - idle) / (settled - afterBusy)) / StrictMath.log(memory)));
        double risen = settled - (settled - afterBusy) * StrictMath.pow(memory, wait);
        return (fall * (wait + 1) + risen) / (1 - afterIdle + fall * wait + risen);
    }
}
