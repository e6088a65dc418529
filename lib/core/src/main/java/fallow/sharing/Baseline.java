package fallow.sharing;

import fallow.experiment.Budget;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;

/** The methods that have no settings. {@link Methods} says what each does. */
record Baseline(String name) implements SharingMethod {
    @Override
    public Policy policy(Seat seat) {
        int actions = seat.shape().actions();
        return switch (name) {
            case "random" -> seen -> (int) (seen.random().nextDouble() * actions);
            case "greedy" -> Greedy.knowing(seat);
            case "aloha" -> new Aloha(seat);
            case "myopic" -> Greedy.counting(seat);
            case "best-fixed" -> {
                int channel = seat.world.forecastAt(0).mostIdleChannel();
                int level = seat.world.payoffs.topLevel();
                yield seen -> seen.send(channel, level);
            }
            case "optimum" -> {
                Optimum optimum = seat.world.optimum();
                yield optimum::act;
            }
            default -> throw new IllegalArgumentException(name);
        };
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
