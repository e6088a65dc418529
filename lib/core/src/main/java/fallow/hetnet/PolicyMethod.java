package fallow.hetnet;

import fallow.experiment.RunContext;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Every user follows a {@link AssociationPolicy}, which first has the training slots to settle or learn if it {@code adapts}. */
record PolicyMethod(String name, AssociationPolicy.Factory policies, boolean adapts) implements Association {
    private record User(AssociationPolicy policy, UserView view, RandomGenerator random) {}

    @Override
    public Controller prepare(Downlink downlink, RunContext run) {
        List<User> users = IntStream.range(0, downlink.users())
                .mapToObj(user -> new User(policies.create(), new UserView(downlink, user), run.random("policy", user)))
                .toList();
        Controller controller = unused -> {
            for (User user : users) {
                StationChannel link = user.policy.request(user.view, user.random);
                downlink.request(user.view.user(), link.station(), link.channel());
            }
        };
        Runnable playSlot = () -> {
            controller.request(downlink);
            downlink.step();
        };
        return adapts ? Training.run(downlink, run, playSlot, controller) : controller;
    }
}
