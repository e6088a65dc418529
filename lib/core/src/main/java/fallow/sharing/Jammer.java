package fallow.sharing;

import fallow.input.Default;
import fallow.input.Require;

/**
 * A jammer that covers {@code width} neighbouring channels and moves up by as many every {@code dwellSlots}. A jammed
 * channel is sensed busy and has an SINR of 0, but sending on it harms no primary user.
 */
public record Jammer(
        @Default("1") int dwellSlots, @Default("1") int width) {
    public Jammer {
        Require.between("dwellSlots", dwellSlots, 1, 1_000_000);
        Require.between("width", width, 0, Band.MAX_CHANNELS);
    }

    public void cover(int slot, boolean[] jammed) {
        int first = (slot / dwellSlots % jammed.length) * width;
        for (int channel = 0; channel < jammed.length; channel++) {
            jammed[channel] = Math.floorMod(channel - first, jammed.length) < width;
        }
    }
}
