package fallow.access;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import fallow.input.Default;
import fallow.input.Require;
import java.util.Arrays;
import java.util.List;

/** A node of another network, which keeps to its protocol whatever happens. Its clock runs on through episodes. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Neighbour.Tdma.class, name = "tdma"),
    @JsonSubTypes.Type(value = Neighbour.Aloha.class, name = "aloha")
})
public sealed interface Neighbour {
    /** From 1. */
    int channel();

    /** The slots after which its rule repeats. */
    int frameSlots();

    /** The probability that it sends in a slot of the run, counted from 0. */
    double sendProbabilityIn(int slot);

    /** On channel 1. */
    static Tdma tdma(int frameSlots, int... usedSlots) {
        return new Tdma(frameSlots, Arrays.stream(usedSlots).boxed().toList(), 1);
    }

    /** On channel 1. */
    static Aloha aloha(double sendProbability) {
        return new Aloha(sendProbability, 1);
    }

    /** Sends in the {@code usedSlots} of each frame, which count from 0. */
    record Tdma(
            int frameSlots,
            List<Integer> usedSlots,
            @Default("1") int channel) implements Neighbour {
        public Tdma {
            Require.between("frameSlots", frameSlots, 1, 10_000);
            usedSlots = usedSlots.stream().sorted().toList();
            usedSlots.forEach(slot -> Require.between("usedSlots", slot, 0, frameSlots - 1));
            if (usedSlots.stream().distinct().count() < usedSlots.size()) {
                throw Require.refusal("usedSlots", usedSlots, "a list that names each slot once");
            }
        }

        @Override
        public double sendProbabilityIn(int slot) {
            for (int place = 0; place < usedSlots.size(); place++) {
                if (usedSlots.get(place) == slot % frameSlots) {
                    return 1;
                }
            }
            return 0;
        }
    }

    /** Sends in each slot with one probability. */
    record Aloha(double sendProbability, @Default("1") int channel) implements Neighbour {
        public Aloha {
            Require.probability("sendProbability", sendProbability);
        }

        @Override
        public int frameSlots() {
            return 1;
        }

        @Override
        public double sendProbabilityIn(int slot) {
            return sendProbability;
        }
    }
}
