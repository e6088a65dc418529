package fallow.sharing.optimum;

import fallow.sharing.MarkovChannel;
import fallow.sharing.Observation;
import fallow.sharing.Policy;
import fallow.sharing.simulation.BandEnvironment;
import fallow.sharing.simulation.DrawnBand;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * One user who sees only its own of several Markov channels: relative value iteration over all {@link BeliefStates}
 * that it can reach. A choice is a place among the channels or, after those, silence.
 */
final class Restless implements Solution {
    static final String TOO_LARGE = "a user can have too many beliefs about so many channels with such long runs";

    private static final int MAX_CHOICES = 1_000_000;
    private static final double MAX_STEPS = 5e8;
    private static final double PRECISION = 1e-6;

    /** A full step could go round in circles where channels alternate. */
    private static final double STEP = 0.9;

    private final LoneUser user;
    private final BeliefStates beliefs;
    private final int choices;
    private final List<int[]> states = new ArrayList<>();
    private final Map<Long, Integer> stateOfKey = new HashMap<>();
    private final int[] scratch;

    /** By state, how much more it is worth than knowing nothing. */
    private double[] values = new double[0];

    private double meanReward;

    Restless(DrawnBand drawn, List<MarkovChannel> chains) {
        user = new LoneUser(drawn);
        beliefs = new BeliefStates(chains);
        scratch = new int[beliefs.channels.length];
        choices = scratch.length + (user.expected(0) < 0 ? 1 : 0);
        iterate(explore());
    }

    /** For each state and choice in turn, the state after finding the channel idle, and after finding it busy. */
    private int[] explore() {
        int[] next = new int[2 * choices];
        state(scratch);
        for (int state = 0, at = 0; state < states.size(); state++) {
            Unsolved.unless((double) states.size() * choices <= MAX_CHOICES, TOO_LARGE);
            next = at < next.length ? next : Arrays.copyOf(next, 2 * at);
            for (int choice = 0; choice < choices; choice++) {
                next[at++] = after(states.get(state), choice, false);
                next[at++] = after(states.get(state), choice, true);
            }
        }
        return next;
    }

    /** The least and the greatest gain of any state in a sweep bound the mean reward, and close in on it. */
    private void iterate(int[] next) {
        double[] idle = new double[states.size() * choices];
        double[] rewards = new double[idle.length];
        Arrays.setAll(idle, at -> idle(states.get(at / choices), at % choices));
        Arrays.setAll(rewards, at -> reward(states.get(at / choices), at % choices));
        double scale = Math.max(Math.abs(user.expected(0)), Math.abs(user.expected(1)));
        values = new double[states.size()];
        double[] gains = new double[values.length];
        for (double steps = 0; steps < MAX_STEPS; steps += idle.length) {
            for (int state = 0; state < values.length; state++) {
                double best = Double.NEGATIVE_INFINITY;
                for (int at = state * choices; at < (state + 1) * choices; at++) {
                    best = Math.max(best, worth(rewards[at], idle[at], next[2 * at], next[2 * at + 1]));
                }
                gains[state] = best - values[state];
            }
            double least = gains[0];
            double most = gains[0];
            for (int state = 0; state < values.length; state++) {
                least = Math.min(least, gains[state]);
                most = Math.max(most, gains[state]);
                values[state] += STEP * (gains[state] - gains[0]);
            }
            if (most - least <= PRECISION * scale) {
                meanReward = (least + most) / 2;
                return;
            }
        }
        throw new Unsolved(TOO_LARGE);
    }

    @Override
    public double meanReward() {
        return meanReward;
    }

    @Override
    public IntFunction<Policy> policies(BandEnvironment environment) {
        int[] codes = new int[scratch.length];
        return unused -> new Policy() {
            private int chosen;

            @Override
            public int act(Observation seen) {
                double best = Double.NEGATIVE_INFINITY;
                for (int choice = 0; choice < choices; choice++) {
                    double worth = worth(
                            reward(codes, choice),
                            idle(codes, choice),
                            after(codes, choice, false),
                            after(codes, choice, true));
                    chosen = worth > best ? choice : chosen;
                    best = Math.max(best, worth);
                }
                return chosen == codes.length
                        ? Observation.SILENT
                        : seen.send(beliefs.channels[chosen], user.bestLevel(idle(codes, chosen)));
            }

            @Override
            public void learn(int action, double reward, Observation next) {
                beliefs.advance(codes, chosen, next.idleCount() == 0, codes);
            }
        };
    }

    private double worth(double reward, double idle, int afterIdle, int afterBusy) {
        return reward + idle * values[afterIdle] + (1 - idle) * values[afterBusy];
    }

    private double idle(int[] codes, int choice) {
        return choice < codes.length ? beliefs.idle(codes, choice) : 0;
    }

    private double reward(int[] codes, int choice) {
        return choice < codes.length ? user.expected(beliefs.idle(codes, choice)) : 0;
    }

    private int after(int[] codes, int choice, boolean busy) {
        beliefs.advance(codes, choice, busy, scratch);
        return state(scratch);
    }

    private int state(int[] codes) {
        // Multiplying by an odd number keeps keys apart, and spreads them over the map.
        return stateOfKey.computeIfAbsent(beliefs.key(codes) * 0x9E3779B97F4A7C15L, unused -> {
            states.add(codes.clone());
            return states.size() - 1;
        });
    }
}
