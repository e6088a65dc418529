package fallow.bench;

import fallow.experiment.Budget;
import fallow.experiment.Job;
import fallow.experiment.Outcome;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.learn.Learners;
import fallow.learn.Strategy;
import fallow.sharing.Band;
import fallow.sharing.SharingKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/**
 * Each learner with its defaults on {@link GauntletBands}, as a share of the best known reward: the highest of the
 * exact optimum, the baselines and the learners that ran. A band's number is its seed.
 */
final class GauntletSuite implements Suite {
    /** Where even the best earns less, silence is about as good as anything, and a share would be noise. */
    private static final double LEAST_BEST_REWARD = 0.1;

    private static final SharingKind SHARING = new SharingKind();

    @Option(names = "--first-band", paramLabel = "N", description = "The gauntlet's first band (default: 51).")
    int firstBand = GauntletBands.FIRST_HELD_OUT;

    @Option(names = "--last-band", paramLabel = "N", description = "Its last band (default: 130).")
    int lastBand = GauntletBands.COUNT;

    @Option(names = "--learners", split = ",", paramLabel = "NAME", description = "Its learners (default: all).")
    List<String> learnerNames = new ArrayList<>();

    /** The mean rewards on one band. That of a learner is NaN where it refused the band or failed. */
    private record Rewards(double best, double ofRandom, List<Double> byLearner, List<Boolean> servesWorse) {}

    @Override
    public String name() {
        return "gauntlet";
    }

    @Override
    public void run(Bench bench) {
        Require.between("--last-band", lastBand, 1, GauntletBands.COUNT);
        Require.between("--first-band", firstBand, 1, lastBand);
        List<Strategy> learners = learnerNames.isEmpty()
                ? SHARING.methods().stream().filter(GauntletSuite::learns).toList()
                : learnerNames.stream().map(SHARING::method).toList();
        bench.table(
                "Gauntlet: the mean reward on each band",
                Stream.concat(
                                Stream.of("Band", "Primary", "Reward", "Channels", "Users", "Best", "random"),
                                learners.stream().map(Strategy::name))
                        .toArray(String[]::new));
        List<Rewards> all = new ArrayList<>();
        for (int number = firstBand; number <= lastBand; number++) {
            all.add(runBand(bench, number, learners));
        }
        bench.table(
                "Gauntlet: shares of the best known reward on bands " + firstBand + " to " + lastBand,
                "Learner",
                "Bands with a share",
                "Median",
                "Worst",
                "Below random",
                "Queues served worse than by random",
                "Refused or failed");
        for (int index = 0; index < learners.size(); index++) {
            summarise(bench, learners.get(index).name(), index, all);
        }
    }

    private static boolean learns(Strategy method) {
        return method.floor().isPresent();
    }

    private static Rewards runBand(Bench bench, int number, List<Strategy> learners) {
        Band band = GauntletBands.numbered(number);
        List<Outcome> outcomes =
                learners.stream().map(each -> outcome(each, band, number)).toList();
        List<Double> byLearner =
                outcomes.stream().map(each -> each.metric("reward")).toList();
        Outcome ofRandom = outcome(Learners.random(), band, number);
        Stream<Double> ofBaselines = SHARING.methods().stream()
                .filter(each -> !learns(each))
                .map(each -> outcome(each, band, number).metric("reward"));
        double best = Stream.concat(ofBaselines, byLearner.stream())
                .filter(reward -> !reward.isNaN())
                .reduce(0.0, Math::max);
        var rewards = new Rewards(
                best,
                ofRandom.metric("reward"),
                byLearner,
                outcomes.stream().map(each -> servesWorse(each, ofRandom)).toList());
        Stream<Object> described = Stream.of(
                number,
                typeOf(band.primary()),
                typeOf(band.reward()),
                band.channelCount(),
                band.userCount(),
                best,
                rewards.ofRandom);
        bench.row(Stream.concat(described, byLearner.stream()).toArray());
        return rewards;
    }

    /** Whether it drops packets or has more delay, on queues that random actions keep from overflowing. */
    private static boolean servesWorse(Outcome own, Outcome ofRandom) {
        return ofRandom.metric("dropped") == 0
                && (own.metric("dropped") > 0 || own.metric("delay") > ofRandom.metric("delay"));
    }

    private static Outcome outcome(Strategy method, Band band, int seed) {
        try {
            new Job<>(band, method, seed, Budget.standard()).check();
            return method.run(band, RunContext.of(seed));
        } catch (BadInputException refusal) {
            return new Outcome(Map.of());
        }
    }

    private static void summarise(Bench bench, String name, int index, List<Rewards> all) {
        double[] shares = all.stream()
                .filter(band -> band.best >= LEAST_BEST_REWARD)
                .mapToDouble(band -> band.byLearner.get(index) / band.best)
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        int count = shares.length;
        bench.row(
                name,
                count,
                count == 0 ? Double.NaN : (shares[(count - 1) / 2] + shares[count / 2]) / 2,
                DoubleStream.of(shares).min().orElse(Double.NaN),
                all.stream()
                        .filter(band -> band.byLearner.get(index) < band.ofRandom)
                        .count(),
                all.stream().filter(band -> band.servesWorse.get(index)).count(),
                all.stream().filter(band -> band.byLearner.get(index).isNaN()).count());
    }

    private static String typeOf(Object part) {
        return part.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }
}
