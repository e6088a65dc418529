package fallow.hetnet;

import fallow.radio.Decibels;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** What one user knows after a slot: its own link and reward, and which users were satisfied. */
public final class UserView {
    private final Downlink downlink;
    private final int user;

    UserView(Downlink downlink, int user) {
        this.downlink = downlink;
        this.user = user;
    }

    public int user() {
        return user;
    }

    public int users() {
        return downlink.users();
    }

    public int channels() {
        return downlink.deployment().net().channels();
    }

    /** The stations that cover this user, strongest first. */
    public List<Integer> stations() {
        return downlink.deployment().covering(user);
    }

    /** The link that it was granted, if any. */
    public Optional<StationChannel> link() {
        return downlink.link(user);
    }

    /** −∞ without a link. */
    public double sinrDb() {
        return Decibels.fromLinear(downlink.sinr(user));
    }

    public double reward() {
        return downlink.reward(user);
    }

    public boolean satisfied() {
        return downlink.satisfied(user);
    }

    public boolean satisfied(int otherUser) {
        return downlink.satisfied(Objects.checkIndex(otherUser, users()));
    }
}
