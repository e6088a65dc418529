package fallow.sharing;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import fallow.input.Default;
import fallow.input.Require;
import fallow.sharing.simulation.MarkovChains;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** How the primary users come and go. */
@FunctionalInterface
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = PrimaryModel.Markov.class, name = "markov"),
    @JsonSubTypes.Type(value = PrimaryModel.Correlated.class, name = "correlated"),
    @JsonSubTypes.Type(value = PrimaryModel.Changing.class, name = "changing"),
    @JsonSubTypes.Type(value = PrimaryModel.Periodic.class, name = "periodic"),
    @JsonSubTypes.Type(value = PrimaryModel.Hopping.class, name = "hopping")
})
public interface PrimaryModel extends Serializable {
    /** Fresh primary users for one run, with {@code random} for what stays fixed within it. */
    PrimaryUsers start(List<MarkovChannel> channels, RandomGenerator random);

    /** Refuses a number of channels that it does not fit. */
    default void check(int channels) {}

    /** Whether it uses more of the channels than their number. */
    default boolean readsChains() {
        return true;
    }

    /** The chain that each channel follows in a slot. If empty, methods that know the chains count them instead. */
    default Optional<List<MarkovChannel>> chainsAt(List<MarkovChannel> channels, int slot) {
        return Optional.empty();
    }

    /** Whether those chains move independently of each other, as the exact optimum needs. */
    default boolean independent() {
        return true;
    }

    /** The slot from which {@link #chainsAt} differs from that of slot 0. */
    default int changeSlot() {
        return Integer.MAX_VALUE;
    }

    static Markov markov() {
        return new Markov();
    }

    static Correlated correlated(double coupling) {
        return new Correlated(coupling);
    }

    static Changing changing(int atSlot) {
        return new Changing(atSlot, Optional.empty());
    }

    static Changing changing(int atSlot, List<MarkovChannel> after) {
        return new Changing(atSlot, Optional.of(after));
    }

    static Periodic periodic(int periodSlots, int busySlots) {
        return new Periodic(periodSlots, busySlots);
    }

    static Hopping hopping(int dwellSlots, int idleChannels) {
        return hopping(dwellSlots, idleChannels, 1);
    }

    static Hopping hopping(int dwellSlots, int idleChannels, double moveProbability) {
        return new Hopping(dwellSlots, idleChannels, moveProbability);
    }

    /** Each channel is its own Markov chain, started from its long-run shares. */
    record Markov() implements PrimaryModel {
        @Override
        public PrimaryUsers start(List<MarkovChannel> channels, RandomGenerator random) {
            return new MarkovChains(channels, 0);
        }

        @Override
        public Optional<List<MarkovChannel>> chainsAt(List<MarkovChannel> channels, int slot) {
            return Optional.of(channels);
        }
    }

    /** The same chains, but in a share {@code coupling} of the slots one random number moves them all. */
    record Correlated(@Default("0.8") double coupling) implements PrimaryModel {
        public Correlated {
            Require.probability("coupling", coupling);
        }

        @Override
        public PrimaryUsers start(List<MarkovChannel> channels, RandomGenerator random) {
            return new MarkovChains(channels, coupling);
        }

        @Override
        public Optional<List<MarkovChannel>> chainsAt(List<MarkovChannel> channels, int slot) {
            return Optional.of(channels);
        }

        @Override
        public boolean independent() {
            return false;
        }
    }

    /**
     * The chains become {@code after} from {@code atSlot} on. Without that list the good channels turn bad: the more
     * idle half swap {@code stayIdle} and {@code stayBusy}.
     */
    record Changing(@Default("100000") int atSlot, Optional<List<MarkovChannel>> after) implements PrimaryModel {
        public Changing {
            Require.between("atSlot", atSlot, 0, Integer.MAX_VALUE);
            after = after.map(List::copyOf);
        }

        @Override
        public PrimaryUsers start(List<MarkovChannel> channels, RandomGenerator random) {
            var first = new MarkovChains(channels, 0);
            var second = new MarkovChains(changed(channels), 0);
            return (slot, busy, draws) -> (slot < atSlot ? first : second).advance(slot, busy, draws);
        }

        @Override
        public void check(int channels) {
            int listed = after.map(List::size).orElse(channels);
            Require.between("the number of channels in \"after\"", listed, channels, channels);
        }

        @Override
        public Optional<List<MarkovChannel>> chainsAt(List<MarkovChannel> channels, int slot) {
            return Optional.of(slot < atSlot ? channels : changed(channels));
        }

        @Override
        public int changeSlot() {
            return atSlot;
        }

        private List<MarkovChannel> changed(List<MarkovChannel> before) {
            List<MarkovChannel> swapped = new ArrayList<>(before);
            IntStream.range(0, before.size())
                    .boxed()
                    .sorted(Comparator.comparingDouble(c -> -before.get(c).idleShare()))
                    .limit((before.size() + 1) / 2)
                    .forEach(c -> swapped.set(
                            c,
                            new MarkovChannel(
                                    /* stayIdle= */ before.get(c).stayBusy(),
                                    /* stayBusy= */ before.get(c).stayIdle())));
            return after.orElse(swapped);
        }
    }

    /** Each channel is busy for {@code busySlots} of every {@code periodSlots}, from a phase that the seed draws. */
    record Periodic(
            @Default("8") int periodSlots, @Default("4") int busySlots) implements PrimaryModel {
        public Periodic {
            Require.between("periodSlots", periodSlots, 1, 1_000_000);
            Require.between("busySlots", busySlots, 0, periodSlots);
        }

        @Override
        public boolean readsChains() {
            return false;
        }

        @Override
        public PrimaryUsers start(List<MarkovChannel> channels, RandomGenerator random) {
            int[] phases =
                    channels.stream().mapToInt(c -> random.nextInt(periodSlots)).toArray();
            return (slot, busy, draws) -> {
                for (int channel = 0; channel < busy.length; channel++) {
                    busy[channel] = (slot % periodSlots + phases[channel]) % periodSlots < busySlots;
                }
            };
        }
    }

    /**
     * The primary users hop together every {@code dwellSlots}, through an order that the seed draws, and leave
     * {@code idleChannels} free. Each hop takes place with {@code moveProbability}.
     */
    record Hopping(
            @Default("2") int dwellSlots,
            @Default("1") int idleChannels,
            @Default("1") double moveProbability) implements PrimaryModel {
        public Hopping {
            Require.between("dwellSlots", dwellSlots, 1, 1_000_000);
            Require.between("idleChannels", idleChannels, 0, Band.MAX_CHANNELS);
            Require.probability("moveProbability", moveProbability);
        }

        @Override
        public void check(int channels) {
            Require.between("idleChannels", idleChannels, 0, channels);
        }

        @Override
        public boolean readsChains() {
            return false;
        }

        @Override
        public PrimaryUsers start(List<MarkovChannel> channels, RandomGenerator random) {
            int count = channels.size();
            List<Integer> order = order(count, random);
            int[] first = {0};
            return (slot, busy, draws) -> {
                if (slot > 0 && slot % dwellSlots == 0 && draws.nextDouble() < moveProbability) {
                    first[0] = (first[0] + idleChannels) % count;
                }
                for (int place = 0; place < count; place++) {
                    busy[order.get((first[0] + place) % count)] = place >= idleChannels;
                }
            };
        }

        /** The order in which channels become free. */
        public static List<Integer> order(int channels, RandomGenerator random) {
            List<Integer> order =
                    new ArrayList<>(IntStream.range(0, channels).boxed().toList());
            Collections.shuffle(order, new Random(random.nextLong()));
            return order;
        }
    }
}
