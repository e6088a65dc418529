package fallow.access;

import fallow.experiment.RunContext;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Every user follows a {@link AccessPolicy}. */
record PolicyMethod(String name, AccessPolicy.Factory policies) implements Access {
    @Override
    public Senders prepare(Contention net, RunContext run) {
        RandomGenerator[] streams = streams(net, run, "policy");
        AccessPolicy[] users = new AccessPolicy[net.users()];
        return (episode, actions) -> {
            for (int user = 0; user < actions.length; user++) {
                if (episode.slots() == 0) {
                    users[user] = policies.create();
                }
                actions[user] = users[user].act(AccessPolicy.View.of(episode, user), streams[user]);
            }
        };
    }

    /** A stream for each user. */
    static RandomGenerator[] streams(Contention net, RunContext run, String purpose) {
        return IntStream.range(0, net.users())
                .mapToObj(user -> run.random(purpose, user))
                .toArray(RandomGenerator[]::new);
    }
}
