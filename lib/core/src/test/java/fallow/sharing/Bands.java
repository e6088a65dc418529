package fallow.sharing;

import fallow.experiment.Budget;
import fallow.experiment.Outcome;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.learn.Strategy;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Scenarios and runs for the tests. */
public final class Bands {
    private Bands() {}

    static Band file(String name) {
        return Band.load(Path.of(System.getProperty("fallow.home"), "data", "scenarios", name + ".json"));
    }

    static Budget budget(int slots, int evaluationSlots) {
        return new Budget(Optional.of(slots), Optional.of(evaluationSlots), false);
    }

    static Outcome run(Band band, Strategy method, int slots, int evaluationSlots) {
        Budget budget = budget(slots, evaluationSlots);
        method.check(band, budget);
        return method.run(band, new RunContext(1, budget, Progress.NONE));
    }

    /** Tiny, with any chains, unordered powers, a rate per user and either reward. */
    public static Band tiny(long seed) {
        var random = new SplittableRandom(seed);
        List<MarkovChannel> chains = Stream.generate(
                        () -> new MarkovChannel(random.nextDouble(0.05, 0.95), random.nextDouble(0.05, 0.95)))
                .limit(random.nextInt(1, 4))
                .toList();
        int users = random.nextInt(1, 4);
        return Band.of(chains)
                .users(users)
                .activeRate(random.doubles(users, 0.2, 1).toArray())
                .powersMw(random.doubles(random.nextInt(1, 3), 0.3, 60).toArray())
                .carrierGhz(random.nextDouble(2, 6))
                .reward(
                        random.nextBoolean()
                                ? Reward.capacity(random.nextDouble(10))
                                : Reward.threshold(
                                        random.nextDouble(20), 30, random.nextDouble(3), random.nextDouble(-3, 12)))
                .drawn(seed);
    }

    /** One user so near its receiver that it always gets through, for a reward of 1. */
    static Band oneUser(MarkovChannel... chains) {
        return Band.of(List.of(chains)).users(new Link(0, 0, 0, 10)).reward(Reward.threshold(0, 1, 0, 8));
    }
}
