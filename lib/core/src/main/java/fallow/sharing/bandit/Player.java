package fallow.sharing.bandit;

import fallow.sharing.Observation;
import fallow.sharing.Policy;
import fallow.sharing.simulation.DrawnBand;
import java.util.random.RandomGenerator;

/**
 * One user who counts how often it found each channel idle, also in a collision, and takes the open one of the highest index. In the
 * evaluation it counts no more, and a channel's index is its share of idle slots.
 */
abstract class Player implements Policy {
    final int[] pulls;
    final int[] idlePulls;
    final double[] indices;
    int allPulls;

    /** The channel of its last packet. */
    int arm;

    private final int level;
    private final int trainingSlots;
    private final boolean limited;

    Player(DrawnBand drawn) {
        pulls = new int[drawn.size.channels()];
        idlePulls = new int[pulls.length];
        indices = new double[pulls.length];
        level = drawn.payoffs.topLevel();
        trainingSlots = drawn.schedule.trainingSlots();
        limited = drawn.band.ownerLimit().isPresent();
    }

    /** Brings {@link #indices} up to date for a training slot. */
    abstract void rank(RandomGenerator random);

    /** The channel for the coming slot: of the highest index, and at random among equals. */
    int choose(RandomGenerator random) {
        return highest(random);
    }

    private int highest(RandomGenerator random) {
        int best = 0;
        for (int channel = 1, equals = 1; channel < indices.length; channel++) {
            if (indices[channel] > indices[best]) {
                best = channel;
                equals = 1;
            } else if (indices[channel] == indices[best] && random.nextInt(++equals) == 0) {
                best = channel;
            }
        }
        return best;
    }

    @Override
    public final int act(Observation seen) {
        if (seen.training()) {
            rank(seen.random());
        } else {
            for (int channel = 0; channel < indices.length; channel++) {
                // The made-up pull on each side keeps one lucky pull from outranking thousands.
                indices[channel] = (idlePulls[channel] + 1.0) / (pulls[channel] + 2);
            }
        }
        for (int channel = 0; limited && channel < indices.length; channel++) {
            indices[channel] = seen.open(channel) ? indices[channel] : Double.NEGATIVE_INFINITY;
        }
        int chosen = choose(seen.random());
        // With fewer open channels than users, a rule that spreads users out may name a closed one.
        chosen = seen.open(chosen) ? chosen : highest(seen.random());
        if (!seen.open(chosen)) {
            return seen.silent();
        }
        arm = chosen;
        return seen.send(arm, level);
    }

    @Override
    public void learn(int action, double reward, Observation next) {
        if (action != Observation.SILENT && next.slot() <= trainingSlots) {
            // A channel whose turn it was not to be sensed is judged by the packet.
            boolean idle = next.idle(arm) || (!next.busy(arm) && next.gotThrough());
            idlePulls[arm] += idle ? 1 : 0;
            pulls[arm]++;
            allPulls++;
        }
    }
}
