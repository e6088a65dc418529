package fallow.world;

import fallow.env.Spaces;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Ordinary control tasks, as a user would write them. */
final class Tasks {
    private Tasks() {}

    /** In even slots action 0 earns 1. Action 1 earns 3, and the episode then finishes while the user is inactive. */
    record SlowExit(int episodeSlots) implements World {
        @Override
        public Spaces spaces() {
            return Spaces.of(1, 2);
        }

        @Override
        public Episode start(RandomGenerator random) {
            return new Episode() {
                private boolean acts = true;
                private boolean leaves;

                @Override
                public void step(int[] actions, double[] rewards) {
                    leaves |= actions[0] == 1;
                    rewards[0] = !acts ? 0 : leaves ? 3 : 1;
                    acts = !acts;
                }

                @Override
                public void writeState(int user, float[] into) {
                    into[0] = acts ? 1 : 0;
                }

                @Override
                public boolean active(int user) {
                    return acts;
                }

                @Override
                public boolean finished() {
                    return leaves && acts;
                }
            };
        }
    }

    /** From −end to end, at 1 a step. Which of the two actions leads on changes from place to place. */
    record Corridor(int end) implements World {
        @Override
        public Spaces spaces() {
            return Spaces.of(1, 2);
        }

        @Override
        public int episodeSlots() {
            return 50;
        }

        @Override
        public Episode start(RandomGenerator random) {
            return new Episode() {
                private int place = -end;

                @Override
                public void step(int[] actions, double[] rewards) {
                    place = Math.max(-end, place + (actions[0] == (place & 1) ? 1 : -1));
                    rewards[0] = -1;
                }

                @Override
                public void writeState(int user, float[] into) {
                    into[0] = place;
                }

                @Override
                public boolean finished() {
                    return place == end;
                }
            };
        }
    }

    /**
     * A user that acts in even slots, where silence is closed. Action 2 earns a prize that
     * each seed draws, unless one above 0 is given. In odd slots it has no action, and earns {@code meanwhile}.
     */
    record Turns(double prize, double meanwhile) implements World {
        @Override
        public Spaces spaces() {
            return Spaces.of(1, 3);
        }

        @Override
        public Turns drawn(long seed) {
            return prize > 0 ? this : new Turns(seed, meanwhile);
        }

        @Override
        public double optimum() {
            return prize / 2;
        }

        @Override
        public Episode start(RandomGenerator random) {
            return new Episode() {
                private boolean acts = true;

                @Override
                public void step(int[] actions, double[] rewards) {
                    rewards[0] = !acts ? meanwhile : actions[0] == 2 ? prize : 0;
                    acts = !acts;
                }

                @Override
                public void writeState(int user, float[] into) {
                    into[0] = acts ? 1 : 0;
                }

                @Override
                public boolean active(int user) {
                    return acts;
                }

                @Override
                public boolean allowed(int user, int action) {
                    return acts && action > 0;
                }
            };
        }
    }

    /** Barto, Sutton and Anderson's pole, with Gymnasium's constants. Its state is given in some unit. */
    record CartPole(int episodeSlots, double unit) implements World {
        @Override
        public Spaces spaces() {
            return Spaces.of(4, 2);
        }

        @Override
        public Episode start(RandomGenerator random) {
            double[] state = random.doubles(4, -0.05, 0.05).toArray();
            return new Episode() {
                @Override
                public void step(int[] actions, double[] rewards) {
                    double cos = Math.cos(state[2]);
                    double sin = Math.sin(state[2]);
                    double push = ((actions[0] == 1 ? 10 : -10) + 0.05 * state[3] * state[3] * sin) / 1.1;
                    double turning = (9.8 * sin - cos * push) / (0.5 * (4.0 / 3 - 0.1 * cos * cos / 1.1));
                    state[0] += 0.02 * state[1];
                    state[1] += 0.02 * (push - 0.05 * turning * cos / 1.1);
                    state[2] += 0.02 * state[3];
                    state[3] += 0.02 * turning;
                    rewards[0] = 1;
                }

                @Override
                public void writeState(int user, float[] into) {
                    for (int i = 0; i < state.length; i++) {
                        into[i] = (float) (unit * state[i]);
                    }
                }

                @Override
                public boolean finished() {
                    return Math.abs(state[0]) > 2.4 || Math.abs(state[2]) > 0.2094;
                }
            };
        }
    }

    /**
     * Action 0 earns {@code stay} and goes on. Action 1 earns {@code leave} and finishes. Action 2 would earn most, and
     * is closed in every other slot.
     */
    record StayOrLeave(double stay, double leave, boolean hasThird, int userCount) implements World {
        @Override
        public Spaces spaces() {
            return Spaces.of(1, hasThird ? 3 : 2);
        }

        @Override
        public int episodeSlots() {
            return 20;
        }

        @Override
        public Episode start(RandomGenerator random) {
            return new Episode() {
                private boolean left;
                private int slot;

                @Override
                public void step(int[] actions, double[] rewards) {
                    Arrays.setAll(rewards, user -> actions[user] == 0 ? stay : actions[user] == 1 ? leave : 2 * stay);
                    left = actions[0] == 1;
                    slot++;
                }

                @Override
                public void writeState(int user, float[] into) {
                    into[0] = 1;
                }

                @Override
                public boolean finished() {
                    return left;
                }

                @Override
                public boolean allowed(int user, int action) {
                    return action < 2 || slot % 2 == 0;
                }
            };
        }
    }

    /** Each slot shows each user a number near 1,000, and pays it for an amount near that number's excess. */
    record Echo(int userCount) implements World {
        @Override
        public Spaces spaces() {
            return Spaces.of(1, 1).withAmount(-2, 2);
        }

        @Override
        public Episode start(RandomGenerator random) {
            double[] wanted = new double[userCount];
            return new Episode() {
                @Override
                public void step(int[] actions, double[] rewards) {
                    throw new AssertionError("each action has an amount");
                }

                @Override
                public void step(int[] actions, double[] amounts, double[] rewards) {
                    Arrays.setAll(rewards, user -> -Math.abs(amounts[user] - wanted[user]));
                    Arrays.setAll(wanted, user -> random.nextDouble(-1, 1));
                }

                @Override
                public void writeState(int user, float[] into) {
                    into[0] = (float) (1000 + wanted[user]);
                }
            };
        }
    }
}
