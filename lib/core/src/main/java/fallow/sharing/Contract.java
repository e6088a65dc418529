package fallow.sharing;

import fallow.experiment.Budget;
import fallow.experiment.Outcome;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.experiment.Workers;
import fallow.input.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.LongStream;

/** Checks in a moment that a policy, reward or primary-user model of your own keeps the rules that results rely on. */
public final class Contract {
    private static final Budget SHORT = new Budget(Optional.of(2000), Optional.of(500), false);
    private static final String REMEDY =
            ". Draw only from the random stream that you are handed, and keep state only in"
                    + " objects made afresh for each run, by agent(name, seat -> ...) or band.primary((chains, random) -> ...)";

    private Contract() {}

    /** Checks a band's own reward and primary users. */
    public static String check(Band band) {
        requireRepeatable(band, Methods.random(), "the band's own code");
        return "The band keeps the contract: finite rewards, and the same result for the same seed.";
    }

    /** Checks a method on this band, and on the same band with every channel busy and with every channel idle. */
    public static String check(Band band, SharingMethod method) {
        check(band);
        method.check(band, SHORT);
        method.footprint(band, SHORT).requireFitsOneRun(method.name());
        requireRepeatable(band, method, method.name());
        for (boolean busy : new boolean[] {true, false}) {
            var chain = new MarkovChannel(busy ? 0 : 1, busy ? 1 : 0);
            MarkovChannel[] chains = new MarkovChannel[band.channelCount()];
            Arrays.fill(chains, chain);
            run(
                    band.on(List.of(chains)),
                    method,
                    1,
                    method.name() + ", with every channel " + (busy ? "busy" : "idle"));
        }
        return method.name() + " keeps the contract: valid actions, also with all channels busy or idle, and the same"
                + " result for the same seed, alone or beside other runs.";
    }

    private static void requireRepeatable(Band band, SharingMethod method, String who) {
        Outcome first = run(band, method, 1, who);
        run(band, method, 2, who);
        if (!run(band, method, 1, who).equals(first)) {
            throw new BadInputException(who + " gives another result when seed 1 is run again" + REMEDY);
        }
        List<Workers.Task<Outcome>> together = LongStream.of(1, 2, 1, 3)
                .mapToObj(seed -> new Workers.Task<Outcome>(1, unused -> run(band, method, seed, who)))
                .toList();
        List<Outcome> outcomes = Workers.run("contract", together.size(), together);
        if (!outcomes.get(0).equals(first) || !outcomes.get(2).equals(first)) {
            throw new BadInputException(who + " gives another result when other runs go on beside it" + REMEDY);
        }
    }

    private static Outcome run(Band band, SharingMethod method, long seed, String who) {
        try {
            return method.run(band, new RunContext(seed, SHORT, Progress.NONE));
        } catch (CancellationException interrupt) {
            throw interrupt;
        } catch (RuntimeException fault) {
            throw new BadInputException(
                    who + " fails: " + (fault instanceof BadInputException ? fault.getMessage() : fault), fault);
        }
    }
}
