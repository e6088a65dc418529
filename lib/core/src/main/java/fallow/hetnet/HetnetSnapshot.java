package fallow.hetnet;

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

    static HetnetSnapshot of(String method, Downlink downlink) {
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
