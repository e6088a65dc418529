package fallow.sharing.optimum;

import fallow.sharing.MarkovChannel;
import fallow.sharing.baseline.Forecast;
import fallow.sharing.simulation.Sensed;
import java.util.Arrays;
import java.util.List;

/**
 * Walks the sensed states of independent chains by their best few channels alone, best first, which is far fewer than
 * 2ᴹ. Branches less likely than 1e-12 are left out.
 */
final class SensedStates {
    private static final double NEGLIGIBLE = 1e-12;

    @FunctionalInterface
    interface Visitor {
        /** The channel at {@code depth} (0 is the best) is this case of the forecast. False stops the walk. */
        boolean visit(int depth, int forecastCase, double probability);
    }

    private final int[] cases;
    private final double[] likelihoods;
    private final boolean[] taken;
    private final int depths;

    SensedStates(List<MarkovChannel> chains, Forecast forecast, int depths) {
        this.depths = depths;
        cases = Arrays.stream(forecast.ranked)
                .filter(each -> Forecast.state(each) != Sensed.UNSENSED)
                .toArray();
        taken = new boolean[chains.size()];
        int[] firstPlace = new int[chains.size()];
        likelihoods = new double[cases.length];
        for (int place = cases.length - 1; place >= 0; place--) {
            firstPlace[Forecast.channel(cases[place])] = place;
        }
        for (int place = 0; place < cases.length; place++) {
            int channel = Forecast.channel(cases[place]);
            double idle = chains.get(channel).idleShare();
            double share = Forecast.state(cases[place]) == Sensed.IDLE ? idle : 1 - idle;
            // Once a channel's better case has been passed over, its other one is certain.
            likelihoods[place] = place == firstPlace[channel] ? share : 1;
        }
    }

    /** Whether the walk ran to its end. */
    boolean walk(Visitor visitor) {
        Arrays.fill(taken, false);
        return walk(0, 0, 1, visitor);
    }

    private boolean walk(int depth, int from, double probability, Visitor visitor) {
        double rest = probability;
        for (int place = from; depth < depths && place < cases.length && rest > NEGLIGIBLE; place++) {
            int channel = Forecast.channel(cases[place]);
            double here = rest * likelihoods[place];
            if (!taken[channel] && here > 0) {
                taken[channel] = true;
                if (!visitor.visit(depth, cases[place], here) || !walk(depth + 1, place + 1, here, visitor)) {
                    return false;
                }
                taken[channel] = false;
                rest -= here;
            }
        }
        return true;
    }
}
