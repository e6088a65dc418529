package fallow.sharing.optimum;

import fallow.sharing.MarkovChannel;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a user who sees one channel in a slot can know. For each channel that is a code: 0 for nothing, and else what
 * it last saw there and how long ago. A sight is forgotten once it moves the belief by less than 1e-5.
 */
final class BeliefStates {
    private static final double NEGLIGIBLE = 1e-5;
    private static final int MAX_AGE = 20_000;

    /** Those worth choosing, with equal ones side by side. The others here are indexed by place in this list. */
    final int[] channels;

    /** [place][code]: the probability of being idle in the coming slot. */
    private final double[][] idle;

    /** By place, the first place with the same chain. */
    private final int[] firstEqual;

    private final int[] sorted;

    BeliefStates(List<MarkovChannel> chains) {
        // A channel that at its best is below another at its worst is never chosen.
        double assured = chains.stream()
                .mapToDouble(chain -> Math.min(chain.idleAfter(false), chain.idleAfter(true)))
                .max()
                .orElseThrow();
        channels = IntStream.range(0, chains.size())
                .filter(c ->
                        Math.max(chains.get(c).idleAfter(false), chains.get(c).idleAfter(true)) >= assured)
                .boxed()
                .sorted(Comparator.comparingInt(c -> chains.indexOf(chains.get(c))))
                .mapToInt(c -> c)
                .toArray();
        List<MarkovChannel> kept = Arrays.stream(channels).mapToObj(chains::get).toList();
        firstEqual = kept.stream().mapToInt(kept::indexOf).toArray();
        idle = kept.stream().map(BeliefStates::beliefs).toArray(double[][]::new);
        sorted = new int[channels.length];
        Unsolved.unless(
                Arrays.stream(idle).mapToDouble(codes -> codes.length).reduce(1, (a, b) -> a * b) < Long.MAX_VALUE,
                Restless.TOO_LARGE);
    }

    private static double[] beliefs(MarkovChannel chain) {
        double memory = chain.idleAfter(false) - chain.idleAfter(true);
        int ages = 0;
        for (double left = Math.abs(memory); left >= NEGLIGIBLE; left *= Math.abs(memory)) {
            Unsolved.unless(++ages < MAX_AGE, Restless.TOO_LARGE);
        }
        double[] beliefs = new double[1 + 2 * ages];
        beliefs[0] = chain.idleShare();
        for (int code = 1; code < beliefs.length; code++) {
            beliefs[code] = chain.idleNext(code > 2 ? beliefs[code - 2] : code == 1 ? 1 : 0);
        }
        return beliefs;
    }

    double idle(int[] codes, int place) {
        return idle[place][codes[place]];
    }

    /** Writes the codes of a slot later, in which one place was seen. Any number that is no place stands for none. */
    void advance(int[] codes, int seenPlace, boolean seenBusy, int[] into) {
        for (int place = 0; place < codes.length; place++) {
            int code = place == seenPlace ? (seenBusy ? 2 : 1) : codes[place] == 0 ? 0 : codes[place] + 2;
            into[place] = code < idle[place].length ? code : 0;
        }
    }

    /** One number for all states that differ only by an exchange of equal channels. */
    long key(int[] codes) {
        for (int place = 0; place < codes.length; place++) {
            int at = place;
            for (; at > firstEqual[place] && sorted[at - 1] > codes[place]; at--) {
                sorted[at] = sorted[at - 1];
            }
            sorted[at] = codes[place];
        }
        long key = 0;
        for (int place = 0; place < codes.length; place++) {
            key = key * idle[place].length + sorted[place];
        }
        return key;
    }
}
