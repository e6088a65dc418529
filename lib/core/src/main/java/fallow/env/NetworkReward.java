package fallow.env;

import java.io.Serializable;

/** A user's reward as a function of the whole last slot, such as the sum of all rewards or an α-fair utility. */
@FunctionalInterface
public interface NetworkReward extends Serializable {
    double of(Environment environment, int user);
}
