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
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A band as one seed draws it: everything that stays fixed through a run. */
public final class DrawnBand {
    public final Band band;
    public final BandSize size;
    public final RunContext run;
    public final Schedule schedule;
    public final double[] powersMw;
    public final double[] activeRates;

    /** [transmitter][receiver]: the power received over the noise, for each mW sent. */
    public final double[][] gains;

    public final Payoffs payoffs;

    /** Empty for a recording. */
    private final List<MarkovChannel> chains;

    public DrawnBand(Band band, RunContext run) {
        this.band = band;
        this.run = run;
        size = band.size();
        schedule = band.schedule(run.budget());
        powersMw = band.powersMw().stream().mapToDouble(power -> power).toArray();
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
            var shadows = run.random("shadowing", from);
            for (int to = 0; to < links.size(); to++) {
                double metres = links.get(from).tx().metresTo(links.get(to).rx());
                double lossDb = paths.pathLoss().db(metres, band.carrierGhz()) + paths.wallsDb();
                if (paths.shadowing()) {
                    lossDb += paths.pathLoss().shadowingDb(metres, band.carrierGhz()) * shadows.nextGaussian();
                }
                gains[from][to] = Decibels.toLinear(-lossDb - band.noiseDbm());
            }
        }
        return gains;
    }

    /** Fresh primary users. Slot 0 is only sensed; the training slots follow it, and then the evaluation. */
    public PrimaryUsers primaryUsers() {
        return band.trace()
                .map(trace -> trace.replay(schedule.trainingSlots()))
                .orElseGet(() -> band.primary().start(chains, run.random("primary layout")));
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
