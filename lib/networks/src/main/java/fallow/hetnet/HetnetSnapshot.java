package fallow.hetnet;

import fallow.experiment.Budget;
import fallow.learn.Strategy;
import fallow.radio.Decibels;
import fallow.radio.Position;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The network in one slot, as a map shows it. */
public record HetnetSnapshot(String method, List<Station> stations, List<User> users) {
    /** One user in that slot. Without a link, its SINR is −∞. */
    public record User(
            Position position, Optional<StationChannel> link, double sinrDb, boolean satisfied, double reward) {}

    /** The last slot of the run that an experiment of standard length makes with this seed. */
    public static HetnetSnapshot of(Hetnet net, Strategy method, long seed) {
        return method.afterTraining(net, seed, Budget.standard(), loop -> {
            while (!loop.environment().cut()) {
                loop.step();
            }
            return of(method.name(), ((HetnetEnvironment) loop.environment()).downlink);
        });
    }

    private static HetnetSnapshot of(String method, Downlink downlink) {
        Deployment deployment = downlink.deployment();
        return new HetnetSnapshot(
                method,
                deployment.stations(),
                IntStream.range(0, downlink.users())
                        .mapToObj(user -> new User(
                                deployment.users().get(user),
                                downlink.link(user),
                                Decibels.fromLinear(downlink.sinr(user)),
                                downlink.satisfied(user),
                                downlink.reward(user)))
                        .toList());
    }
}
