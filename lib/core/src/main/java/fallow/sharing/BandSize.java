package fallow.sharing;

import fallow.input.Require;

/**
 * The sizes that a policy is built for. Action 0 is silence, and 1 + channel·L + level sends.
 *
 * @param partialSensing whether some channels go unsensed in a slot
 */
public record BandSize(int channels, int powerLevels, int users, boolean partialSensing) {
    public BandSize {
        Require.between("channels", channels, 1, Band.MAX_CHANNELS);
        Require.between("powerLevels", powerLevels, 1, Band.MAX_POWER_LEVELS);
        Require.between("users", users, 1, Band.MAX_USERS);
    }

    public int actions() {
        return channels * powerLevels + 1;
    }

    /** A network's inputs: which channels are sensed busy and, under partial sensing, which are sensed idle. */
    public int features() {
        return partialSensing ? 2 * channels : channels;
    }

    @Override
    public String toString() {
        return channels + " channels, " + powerLevels + " power levels, " + users + " users and "
                + (partialSensing ? "partial" : "full") + " sensing";
    }
}
