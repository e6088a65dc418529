package fallow.sharing.simulation;

import fallow.env.Schedule;
import fallow.experiment.RunContext;
import fallow.radio.Decibels;
import fallow.sharing.Band;
import fallow.sharing.BandSize;
import fallow.sharing.Link;
import fallow.sharing.MarkovChannel;
import fallow.sharing.PrimaryUsers;
import fallow.sharing.Propagation;
import fallow.sharing.Reward;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A band as one seed draws it: everything that stays fixed through a run. */
public final class DrawnBand {
    private static final int HALVINGS = 60;

    public final Band band;
    public final BandSize size;
    public final RunContext run;
    public final Schedule schedule;

    /** A range has one level, its top. */
    public final double[] powersMw;

    /** A user with a queue counts as always active, as it is under load. */
    public final double[] activeRates;

    /** [transmitter][receiver]: the power received over the noise, for each mW sent. */
    public final double[][] gains;

    public final Payoffs payoffs;

    /** Empty for a recording. */
    private final List<MarkovChannel> chains;

    private @Nullable Fades fades;

    public DrawnBand(Band band, RunContext run) {
        this.band = band;
        this.run = run;
        size = band.size();
        schedule = band.schedule(run.budget());
        powersMw = band.powerRangeMw().map(ends -> ends.subList(1, 2)).orElse(band.powersMw()).stream()
                .mapToDouble(power -> power)
                .toArray();
        activeRates =
                IntStream.range(0, size.users()).mapToDouble(band::activeRateOf).toArray();
        chains = band.chains(run);
        gains = gains(band, run);
        payoffs = new Payoffs(band.reward(), powersMw, gains);
    }

    private static double[][] gains(Band band, RunContext run) {
        List<Link> links = band.links(run);
        Propagation paths = band.propagation();
        double[][] gains = new double[links.size()][links.size()];
        for (int from = 0; from < links.size(); from++) {
            var shadows = band.fixedDraws(run).random("shadowing", from);
            for (int to = 0; to < links.size(); to++) {
                double metres = links.get(from).tx().metresTo(links.get(to).rx());
                double lossDb = paths.pathLoss().db(metres, band.carrierGhz()) + paths.wallsDb();
                if (paths.shadowing()) {
                    lossDb += paths.pathLoss().shadowingDb(metres, band.carrierGhz()) * shadows.nextGaussian();
                }
                // Under the ack reward, any other user on the channel drowns a packet.
                boolean drowns = from != to && band.reward() instanceof Reward.Ack;
                gains[from][to] = drowns ? Double.POSITIVE_INFINITY : Decibels.toLinear(-lossDb - band.noiseDbm());
            }
        }
        return gains;
    }

    /** Fresh primary users. Slot 0 is only sensed; the training slots follow it, and then the evaluation. */
    public PrimaryUsers primaryUsers() {
        return band.trace()
                .map(trace -> trace.replay(schedule.trainingSlots(), schedule.evaluationSlots() > 0))
                .orElseGet(() -> band.primary().start(chains, primaryLayout()));
    }

    /** The stream from which the primary users draw what stays fixed within a run. */
    public RandomGenerator primaryLayout() {
        return band.fixedDraws(run).random("primary layout");
    }

    public boolean alwaysActive() {
        return band.traffic().isEmpty() && Arrays.stream(activeRates).allMatch(rate -> rate == 1);
    }

    public Fades fades() {
        fades = fades == null ? new Fades(band.propagation()) : fades;
        return fades;
    }

    /** The top power or, where a power from a range has a price, the one that earns this user most on average. */
    public double fixedPowerMw(int user) {
        double most = powersMw[payoffs.topLevel()];
        if (band.powerRangeMw().isEmpty() || !(band.reward() instanceof Reward.Capacity capacity)) {
            return most;
        }
        // The mean capacity is concave in the power, so look for where its slope falls to the price.
        double least = band.powerRangeMw().get().get(0);
        for (int halving = 0; halving < HALVINGS; halving++) {
            double middle = (least + most) / 2;
            double slope = fades().mean(fade -> 1 / (middle + 1 / (fade * gains[user][user]))) / StrictMath.log(2);
            least = slope > capacity.pricePerMw() ? middle : least;
            most = slope > capacity.pricePerMw() ? most : middle;
        }
        return least;
    }

    /** Each channel's true chain in a slot, where the primary users follow any. */
    public Optional<List<MarkovChannel>> chainsAt(int slot) {
        return chains.isEmpty() ? Optional.empty() : band.primary().chainsAt(chains, slot);
    }

    /** The independent chains that hold through the whole evaluation, where there are any. */
    public Optional<List<MarkovChannel>> evaluatedChains() {
        int changeSlot = band.primary().changeSlot();
        boolean steady = changeSlot <= schedule.trainingSlots() || changeSlot > schedule.slots();
        return chainsAt(schedule.trainingSlots())
                .filter(all -> steady && band.primary().independent());
    }
}
