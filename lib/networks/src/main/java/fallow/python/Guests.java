package fallow.python;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.Environment;
import fallow.env.LocalView;
import fallow.learn.PerUserStrategy;
import java.util.function.Predicate;

/** The users that Python plays. Each takes the action in its row of an {@link Exchange}. */
final class Guests implements PerUserStrategy {
    private final Exchange exchange;
    private final int firstRow;
    private final Predicate<Environment> choose;
    private boolean chosen;

    /** @param choose called once before each slot; it says whether the rows hold actions, or else all rest */
    Guests(Exchange exchange, int firstRow, Predicate<Environment> choose) {
        this.exchange = exchange;
        this.firstRow = firstRow;
        this.choose = choose;
    }

    @Override
    public String name() {
        return "python";
    }

    @Override
    public Agent<LocalView> agent(AgentContext context) {
        Environment environment = context.capability(Environment.class);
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

            /** The loop comes to user 0 first, whether it is active or not. */
            @Override
            public void watch(LocalView seen) {
                if (user == 0) {
                    chosen = choose.test(environment);
                }
            }
        };
    }
}
