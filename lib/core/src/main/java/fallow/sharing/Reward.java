package fallow.sharing;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import fallow.input.Default;
import fallow.input.Require;
import fallow.radio.Decibels;
import java.io.Serializable;

/** What one transmission earns; silence earns 0. A lambda of your own must depend on its arguments alone. */
@FunctionalInterface
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Reward.Capacity.class, name = "capacity"),
    @JsonSubTypes.Type(value = Reward.Threshold.class, name = "threshold")
})
public interface Reward extends Serializable {
    /** The largest size of a reward or of its coefficients. */
    double LIMIT = 1e9;

    /**
     * The reward for sending at this power.
     *
     * @param busy whether the channel's primary user was on it
     * @param sinr the ratio, not in dB; 0 under the jammer
     */
    double of(boolean busy, double sinr, double powerMw);

    /** The SINR, not in dB, from which a transmission on an idle channel counts as throughput. */
    default double sinrNeeded() {
        return 0;
    }

    static Capacity capacity(double collisionPenalty) {
        return new Capacity(collisionPenalty);
    }

    static Threshold threshold(double collisionPenalty, double successBonus, double powerCost, double sinrDb) {
        return new Threshold(collisionPenalty, successBonus, powerCost, sinrDb);
    }

    /** The paper's equation (2): −C on a busy channel, and else log₂(1 + SINR) bit/s/Hz. */
    record Capacity(@Default("3") double collisionPenalty) implements Reward {
        public Capacity {
            Require.between("collisionPenalty", collisionPenalty, 0, LIMIT);
        }

        @Override
        public double of(boolean busy, double sinr, double powerMw) {
            return busy ? -collisionPenalty : log2(1 + sinr);
        }
    }

    /** The paper's equation (3): −C₁ on a busy channel, 0 below the threshold, and else C₂ − C₃·log₂(P in mW). */
    record Threshold(
            @Default("25") double collisionPenalty,
            @Default("30") double successBonus,
            @Default("1") double powerCost,
            @Default("8") double sinrDb)
            implements Reward {
        public Threshold {
            Require.between("collisionPenalty", collisionPenalty, 0, LIMIT);
            Require.between("successBonus", successBonus, 0, LIMIT);
            Require.between("powerCost", powerCost, 0, LIMIT);
            Require.between("sinrDb", sinrDb, -300, 300);
        }

        @Override
        public double of(boolean busy, double sinr, double powerMw) {
            return busy ? -collisionPenalty : sinr < sinrNeeded() ? 0 : onSuccess(powerMw);
        }

        @Override
        public double sinrNeeded() {
            return Decibels.toLinear(sinrDb);
        }

        public double onSuccess(double powerMw) {
            return successBonus - powerCost * log2(powerMw);
        }
    }

    private static double log2(double value) {
        return StrictMath.log(value) / StrictMath.log(2);
    }
}
