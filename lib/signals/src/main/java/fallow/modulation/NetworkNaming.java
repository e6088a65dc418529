package fallow.modulation;

import fallow.modulation.signal.Exponentials;
import fallow.modulation.signal.Iq;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Has a user's network name a recording's bursts. It knows only its classes, so it is never asked about noise. */
record NetworkNaming(TrainedNetwork network) {
    private static final int MOST_BLOCKS = 64;
    /** In fewer, a weak signal that the network can name does not stand out from the noise. */
    private static final int LEAST_NOISE_SAMPLES = 1000;

    private static final double LEAST_PROBABILITY = 0.5;

    /** Reads so many samples from the first. */
    interface Source {
        Iq read(long first, int count);
    }

    Burst name(Burst burst, Source source) {
        int length = network.blockSamples();
        if (!network.learntFromFile()) {
            // It was trained on symbols, which only a burst of PSK or QAM has.
            Iq symbols = burst.finding.points();
            return burst.named() && symbols.length() > 0
                    ? judged(
                            burst,
                            blocks(
                                    symbols.length(),
                                    length,
                                    (first, count) -> symbols.slice((int) first, (int) first + count)))
                    : burst;
        }
        Source own = (first, count) -> source.read(burst.firstSample() + first, count);
        if (burst.samples() < Math.max(Transmission.LEAST_SYMBOLS, length / 2)) {
            return burst.renamed(Map.of(), Burst.UNKNOWN, "it is much shorter than the network's blocks");
        } else if (burst.samples() >= LEAST_NOISE_SAMPLES && burst.finding.isNoise()) {
            return burst.renamed(Map.of(), Burst.UNKNOWN, "it is noise alone");
        }
        return judged(
                burst,
                blocks(burst.samples(), length, own).stream()
                        .map(Iq::atUnitPower)
                        .toList());
    }

    private static List<Iq> blocks(long samples, int length, Source source) {
        int count = (int) Math.max(1, Math.min(MOST_BLOCKS, samples / length));
        return IntStream.range(0, count)
                .mapToObj(block -> source.read(block * samples / count, (int) Math.min(length, samples)))
                .toList();
    }

    private Burst judged(Burst burst, List<Iq> blocks) {
        double[] shares = network.meanProbabilities(blocks);
        Map<String, Double> probabilities = new LinkedHashMap<>();
        IntStream.range(0, shares.length)
                .forEach(index -> probabilities.put(network.classes().get(index), shares[index]));
        int best = Exponentials.largest(shares);
        if (network.resemblance(best).filter(own -> !own.holdsForMost(blocks)).isPresent()) {
            probabilities.replaceAll((name, share) -> 0.0);
            return burst.renamed(
                    probabilities,
                    Burst.UNKNOWN,
                    "it is unlike the training blocks of " + network.classes().get(best)
                            + ", the class that the network favours");
        }
        return burst.renamed(
                probabilities,
                shares[best] > LEAST_PROBABILITY ? network.classes().get(best) : Burst.UNKNOWN,
                "the network gives no named class more than half");
    }
}
