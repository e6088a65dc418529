package fallow.hetnet;

import fallow.env.LocalView;
import fallow.radio.Decibels;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** What one user knows after a slot: its own link and reward, and which users were satisfied. */
public final class UserView extends LocalView {
    private final Downlink downlink;

    UserView(HetnetEnvironment environment, int user, RandomGenerator random) {
        super(environment, user, random);
        downlink = environment.downlink;
    }

    public int users() {
        return downlink.users();
    }

    public int channels() {
        return downlink.deployment().net().channels();
    }

    /** The stations that cover this user, strongest first. */
    public List<Integer> stations() {
        return downlink.deployment().covering(user());
    }

    /** The link that it was granted, if any. */
    public Optional<StationChannel> link() {
        return downlink.link(user());
    }

    /** −∞ without a link. */
    public double sinrDb() {
        return Decibels.fromLinear(downlink.sinr(user()));
    }

    public double reward() {
        return downlink.reward(user());
    }

    public boolean satisfied() {
        return downlink.satisfied(user());
    }

    public boolean satisfied(int otherUser) {
        return downlink.satisfied(Objects.checkIndex(otherUser, users()));
    }
}
