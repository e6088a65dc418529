package fallow.sharing;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import fallow.input.Default;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.radio.Decibels;
import java.io.Serializable;

/** What one transmission earns; silence earns 0. A lambda of your own must depend on its arguments alone. */
@FunctionalInterface
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Reward.Capacity.class, name = "capacity"),
    @JsonSubTypes.Type(value = Reward.Threshold.class, name = "threshold"),
    @JsonSubTypes.Type(value = Reward.Ack.class, name = "ack")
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
        return capacity(collisionPenalty, 0);
    }

    static Capacity capacity(double collisionPenalty, double pricePerMw) {
        return new Capacity(collisionPenalty, pricePerMw);
    }

    static Ack ack() {
        return new Ack();
    }

    /** A scenario file's defaults, to be changed by name: {@code Reward.threshold().successBonus(3).sinrDb(90)}. */
    static Threshold threshold() {
        return (Threshold) Band.markov(1).reward();
    }

    static Threshold threshold(double collisionPenalty, double successBonus, double powerCost, double sinrDb) {
        return new Threshold(collisionPenalty, successBonus, powerCost, sinrDb);
    }

    /** The paper's equation (2): −C on a busy channel, and else log₂(1 + SINR) bit/s/Hz, less a price for the power. */
    record Capacity(
            @Default("3") double collisionPenalty,
            @Default("0") double pricePerMw) implements Reward {
        public Capacity {
            Require.between("collisionPenalty", collisionPenalty, 0, LIMIT);
            Require.between("pricePerMw", pricePerMw, 0, LIMIT);
        }

        @Override
        public double of(boolean busy, double sinr, double powerMw) {
            return busy ? -collisionPenalty : log2(1 + sinr) - pricePerMw * powerMw;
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

        public Threshold collisionPenalty(double value) {
            return Settings.with(this, "collisionPenalty", value);
        }

        public Threshold successBonus(double value) {
            return Settings.with(this, "successBonus", value);
        }

        public Threshold powerCost(double value) {
            return Settings.with(this, "powerCost", value);
        }

        public Threshold sinrDb(double value) {
            return Settings.with(this, "sinrDb", value);
        }

        public double onSuccess(double powerMw) {
            return successBonus - powerCost * log2(powerMw);
        }
    }

    /** 1 for a packet that is alone on an idle channel, at any power and distance, and else 0. */
    record Ack() implements Reward {
        @Override
        public double of(boolean busy, double sinr, double powerMw) {
            return !busy && sinr > 0 ? 1 : 0;
        }

        @Override
        public double sinrNeeded() {
            return Double.MIN_VALUE;
        }
    }

    private static double log2(double value) {
        return StrictMath.log(value) / StrictMath.log(2);
    }
}
