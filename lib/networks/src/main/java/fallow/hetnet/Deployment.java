package fallow.hetnet;

import fallow.experiment.RunContext;
import fallow.radio.Decibels;
import fallow.radio.Position;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** One seed's network: its stations, its users and the power that each receives from each. It never changes. */
public final class Deployment {
    private static final double LOG_2 = StrictMath.log(2);

    private final Hetnet net;
    private final List<Station> stations;
    private final List<Position> users;
    private final List<List<Integer>> covering;
    private final double[][] receivedMw;
    private final double[] powerCosts;
    final double noiseMw;
    private final double leastSinr;

    public Deployment(Hetnet net, RunContext run) {
        this.net = net;
        Sites sites = net.sites().orElseGet(() -> Sites.drawn(net, net.drawing(run)));
        stations = net.stations(sites);
        users = sites.usersAt();
        receivedMw = users.stream()
                .map(user -> stations.stream()
                        .mapToDouble(station -> Decibels.toLinear(station.receivedDbm(user)))
                        .toArray())
                .toArray(double[][]::new);
        covering = IntStream.range(0, users.size()).mapToObj(this::findCovering).toList();
        powerCosts = stations.stream()
                .mapToDouble(station -> net.powerPricePerWatt()
                        * Decibels.toLinear(station.tier().powerDbm())
                        / 1000)
                .toArray();
        noiseMw = Decibels.toLinear(net.noiseDbmPerHz()) * net.channelKhz() * 1000;
        leastSinr = Decibels.toLinear(net.qosDb());
    }

    public Hetnet net() {
        return net;
    }

    public List<Station> stations() {
        return stations;
    }

    public List<Position> users() {
        return users;
    }

    /** The stations that a user may ask, strongest first. There is always one. */
    public List<Integer> covering(int user) {
        return covering.get(user);
    }

    public double receivedMw(int user, int station) {
        return receivedMw[user][station];
    }

    boolean satisfies(double sinr) {
        return sinr >= leastSinr;
    }

    double rateMbps(double sinr) {
        return net.channelKhz() / 1000 * StrictMath.log(1 + sinr) / LOG_2;
    }

    double reward(int station, double sinr) {
        return satisfies(sinr) ? net.profitPerMbps() * rateMbps(sinr) - powerCosts[station] : -net.actionCost();
    }

    /** The profit of 10 bit/s/Hz, a typical link: the size of rewards, whatever their currency. */
    double rewardScale() {
        return net.profitPerMbps() * net.channelKhz() / 100;
    }

    private List<Integer> findCovering(int user) {
        return IntStream.range(0, stations.size())
                .filter(station -> stations.get(station).covers(users.get(user)))
                .boxed()
                .sorted(Comparator.comparingDouble(station -> -receivedMw[user][station]))
                .toList();
    }
}
