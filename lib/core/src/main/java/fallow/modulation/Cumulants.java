package fallow.modulation;

import fallow.experiment.Budget;
import fallow.experiment.RunContext;
import fallow.input.Require;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * The feature-based classifier. It picks the candidate whose |C₂₀|, |C₄₀| and C₄₂ are nearest those of the separated
 * streams, scaled to unit signal power by the known noise power. Gaussian noise adds nothing to any of the three.
 */
record Cumulants() implements Classifier {
    private static final List<Features> OF_CANDIDATES = Alphabet.candidates(1).stream()
            .map(alphabet -> Features.of(new Samples(alphabet.vectors.data, 1)))
            .toList();

    /** C₂₀ = E x², C₄₀ = E x⁴ − 3·C₂₀² and C₄₂ = E|x|⁴ − |C₂₀|² − 2·(E|x|²)²; the first two by size. */
    record Features(double c20, double c40, double c42) {
        static Features of(Samples stream) {
            double secondI = 0;
            double secondQ = 0;
            double fourthI = 0;
            double fourthQ = 0;
            double fourthSize = 0;
            double share = 1.0 / stream.length();
            for (int at = 0; at < stream.iq.length; at += 2) {
                double i = stream.iq[at] * stream.iq[at] - stream.iq[at + 1] * stream.iq[at + 1];
                double q = 2 * stream.iq[at] * stream.iq[at + 1];
                secondI += share * i;
                secondQ += share * q;
                fourthI += share * (i * i - q * q);
                fourthQ += share * 2 * i * q;
                fourthSize += share * (i * i + q * q);
            }
            double c20 = StrictMath.hypot(secondI, secondQ);
            double power = stream.meanPower();
            return new Features(
                    c20,
                    StrictMath.hypot(
                            fourthI - 3 * (secondI * secondI - secondQ * secondQ), fourthQ - 6 * secondI * secondQ),
                    fourthSize - c20 * c20 - 2 * power * power);
        }

        double squaredDistance(Features other) {
            return (c20 - other.c20) * (c20 - other.c20)
                    + (c40 - other.c40) * (c40 - other.c40)
                    + (c42 - other.c42) * (c42 - other.c42);
        }
    }

    @Override
    public String name() {
        return "cumulants";
    }

    @Override
    public void check(Transmission scenario, Budget budget) {
        if (scenario.rx() < scenario.tx()) {
            throw Require.refusal(
                    "rx", scenario.rx(), "at least tx, " + scenario.tx() + ", for cumulants to separate the streams");
        }
    }

    @Override
    public Score score(Transmission scenario, RunContext run) {
        return Score.blind(name(), scenario, run, received -> {
            var separation = new Separation(received, scenario.tx(), OptionalDouble.of(scenario.noisePower()));
            List<Features> seen = IntStream.range(0, scenario.tx())
                    .mapToObj(stream -> Features.of(separation.stream(stream)))
                    .toList();
            return Modulation.best(candidate -> -seen.stream()
                    .mapToDouble(OF_CANDIDATES.get(candidate.index())::squaredDistance)
                    .sum());
        });
    }
}
