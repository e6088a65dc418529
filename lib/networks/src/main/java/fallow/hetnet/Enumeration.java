package fallow.hetnet;

import java.util.List;

/** Finds the best assignment by trying all. Channels are alike, so a user tries only the first of the unused ones. */
final class Enumeration {
    private final Deployment deployment;
    private final Grants grants;
    private List<StationChannel> best;
    private double bestGain;

    private Enumeration(Deployment deployment) {
        this.deployment = deployment;
        grants = new Grants(deployment);
        best = grants.links();
    }

    /** An upper bound on the number of assignments tried. */
    static double size(Deployment deployment) {
        double size = 1;
        for (int user = 0; user < deployment.users().size(); user++) {
            size *= 1
                    + deployment.covering(user).size()
                            * Math.min(user + 1, deployment.net().channels());
        }
        return size;
    }

    static List<StationChannel> best(Deployment deployment) {
        var search = new Enumeration(deployment);
        search.extend(0, 0, 0);
        return search.best;
    }

    private void extend(int user, int usedChannels, double gain) {
        if (user == deployment.users().size()) {
            if (gain > bestGain) {
                bestGain = gain;
                best = grants.links();
            }
            return;
        }
        for (int channel = 0;
                channel < Math.min(usedChannels + 1, deployment.net().channels());
                channel++) {
            double elsewhere = gain - grants.gain(channel);
            for (int station : deployment.covering(user)) {
                if (grants.holder(station, channel) == Grants.NONE) {
                    grants.grant(user, station, channel);
                    extend(user + 1, Math.max(usedChannels, channel + 1), elsewhere + grants.gain(channel));
                    grants.release(user);
                }
            }
        }
        extend(user + 1, usedChannels, gain);
    }
}
