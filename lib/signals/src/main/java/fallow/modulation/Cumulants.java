package fallow.modulation;

import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.input.Require;
import fallow.modulation.dataset.CumulantClouds;
import fallow.modulation.likelihood.Separation;
import fallow.modulation.signal.Moments;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * The feature-based classifier. It picks the candidate whose |C₂₀|, |C₄₀| and C₄₂ are nearest those of the separated
 * streams, scaled to unit signal power by the known noise power. Gaussian noise adds nothing to any of the three. On
 * a labelled set, it learns where each class lies.
 */
record Cumulants() implements Classifier {
    private static final List<Moments> OF_CANDIDATES = Modulation.alphabets(1).stream()
            .map(alphabet -> Moments.of(alphabet.points()))
            .toList();

    @Override
    public String name() {
        return "cumulants";
    }

    @Override
    public void check(BlockSource source, Budget budget) {
        if (source instanceof LabelledSet set) {
            set.testBlocks();
        } else if (source instanceof Transmission scenario && scenario.rx() < scenario.tx()) {
            throw Require.refusal(
                    "rx", scenario.rx(), "at least tx, " + scenario.tx() + ", for cumulants to separate the streams");
        }
    }

    @Override
    public Score score(BlockSource source, RunContext run) {
        if (!(source instanceof LabelledSet set)) {
            return simulated((Transmission) source, run);
        }
        double split = set.dataset().trainShare();
        var clouds = new CumulantClouds(
                set.file(), set.trainingBlocks(), run.part(0, split).progress());
        return Score.of(name(), set, set.classes(), run.part(split, 1), 1, blocks ->
                new int[] {clouds.likeliest(blocks.get(0))});
    }

    private Score simulated(Transmission scenario, RunContext run) {
        return Score.blind(name(), scenario, run, received -> {
            var separation = new Separation(received.values, scenario.tx(), OptionalDouble.of(scenario.noisePower()));
            List<Moments> seen = IntStream.range(0, scenario.tx())
                    .mapToObj(stream -> Moments.of(separation.stream(stream)))
                    .toList();
            return Modulation.best(candidate -> -seen.stream()
                    .mapToDouble(OF_CANDIDATES.get(candidate.index())::squaredDistance)
                    .sum());
        });
    }
}
