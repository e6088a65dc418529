package fallow.learn;

import fallow.env.AgentContext;
import fallow.env.Spaces;
import fallow.input.BadInputException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The setting {@code sharedNetwork} of every learner: one network that all users train and run. */
public final class SharedNetwork {
    private SharedNetwork() {}

    /** Where it is not set, users share a network if they are all alike. */
    public static boolean holds(Optional<Boolean> setting, Spaces spaces) {
        return setting.orElse(spaces.has(Spaces.Trait.USERS_ALIKE));
    }

    /** The groups of users that each have one network. */
    public static Stream<List<AgentContext>> groups(Optional<Boolean> setting, List<AgentContext> users) {
        return holds(setting, users.get(0).spaces())
                ? Stream.of(checked(users))
                : users.stream().map(List::of);
    }

    public static List<AgentContext> checked(List<AgentContext> users) {
        for (AgentContext user : users) {
            if (!user.spaces().equals(users.get(0).spaces())) {
                throw new BadInputException("sharedNetwork needs users with equal spaces, and those of users "
                        + users.get(0).user() + " and " + user.user() + " differ");
            }
        }
        return users;
    }
}
