package fallow.python;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.Environment;
import fallow.env.LocalView;
import fallow.learn.PerUserStrategy;

/** The users that Python plays. Each takes the action in its row of an {@link Exchange}. */
final class Guests implements PerUserStrategy {
    /** What goes on between the slots. Each call is made once for all guests. */
    @FunctionalInterface
    interface Player {
        /** Before a slot: whether the rows hold actions, or else all guests rest. */
        boolean choose(Environment environment);

        default void outcome(Environment environment) {}

        default void startEpisode() {}
    }

    private final Exchange exchange;
    private final int firstRow;
    private final Player player;
    private boolean chosen;

    Guests(Exchange exchange, int firstRow, Player player) {
        this.exchange = exchange;
        this.firstRow = firstRow;
        this.player = player;
    }

    @Override
    public String name() {
        return "python";
    }

    /** The loop comes to user 0 first, whether it is active or not, so its agent calls the player. */
    @Override
    public Agent<LocalView> agent(AgentContext context) {
        Environment environment = context.simulator(Environment.class);
        int user = context.user();
        return new Agent<>() {
            @Override
            public int act(LocalView seen) {
                watch(seen);
                return chosen ? exchange.action(firstRow + user) : Exchange.REST;
            }

            @Override
            public double amount(LocalView seen) {
                return chosen
                        ? exchange.amount(firstRow + user)
                        : exchange.spaces.amount().orElseThrow().least();
            }

            @Override
            public void watch(LocalView seen) {
                if (user == 0) {
                    chosen = player.choose(environment);
                }
            }

            @Override
            public void outcome(int action, double reward, LocalView next) {
                if (user == 0 && chosen) {
                    player.outcome(environment);
                }
            }

            @Override
            public void startEpisode(LocalView first) {
                if (user == 0) {
                    player.startEpisode();
                }
            }
        };
    }
}
