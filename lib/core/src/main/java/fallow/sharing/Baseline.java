package fallow.sharing;

import fallow.experiment.Budget;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import java.util.function.Function;

/** The methods that have no settings. {@link Methods} says what each does. */
record Baseline(String name) implements SharingMethod {
    @Override
    public Policy policy(Seat seat) {
        int actions = seat.shape().actions();
        return switch (name) {
            case "random" -> seen -> (int) (seen.random().nextDouble() * actions);
            case "greedy" -> knowingTheChains(seat, forecast -> new Greedy(seat, forecast));
            case "aloha" -> new Aloha(seat);
            case "myopic" -> Greedy.counting(seat);
            case "best-fixed" ->
                knowingTheChains(seat, forecast -> {
                    int channel = forecast.mostIdleChannel();
                    int level = seat.world.payoffs.topLevel();
                    return seen -> seen.send(channel, level);
                });
            case "optimum" -> knowingTheChains(seat, forecast -> seat.world.optimum(forecast)::act);
            default -> throw new IllegalArgumentException(name);
        };
    }

    /** Follows the rule for the transition matrices of the coming slot, which may change once. */
    private static Policy knowingTheChains(Seat seat, Function<Forecast, Policy> rule) {
        int changeSlot = seat.world.changeSlot();
        Policy before = rule.apply(seat.world.forecastAt(0));
        Policy after = rule.apply(seat.world.forecastAt(changeSlot));
        return seen -> (seen.slot + 1 < changeSlot ? before : after).act(seen);
    }

    @Override
    public void check(Band band, Budget budget) {
        if (name.equals("optimum")) {
            Optimum.obstacle(new World(band, new RunContext(1, budget, Progress.NONE)))
                    .ifPresent(reason -> {
                        throw new BadInputException("the method optimum cannot run here: " + reason);
                    });
        }
    }
}
