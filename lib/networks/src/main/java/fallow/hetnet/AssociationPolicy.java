package fallow.hetnet;

import java.io.Serializable;
import java.util.random.RandomGenerator;

/** One user's rule, which sees only its {@link UserView}. */
@FunctionalInterface
public interface AssociationPolicy extends Serializable {
    /** The link to ask for in the next slot. */
    StationChannel request(UserView view, RandomGenerator random);

    /** Makes a policy with its own memory for each user of each run. */
    @FunctionalInterface
    interface Factory extends Serializable {
        AssociationPolicy create();
    }
}
