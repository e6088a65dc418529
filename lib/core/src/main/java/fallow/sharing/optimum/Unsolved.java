package fallow.sharing.optimum;

import fallow.sharing.BandSize;

/** Says why a band's optimum is not known. */
final class Unsolved extends RuntimeException {
    final String reason;

    Unsolved(String reason) {
        super(reason);
        this.reason = reason;
    }

    static String tooLarge(BandSize size) {
        return "it is too large to compute for " + size.users() + " users, " + size.channels() + " channels and "
                + size.powerLevels() + " power levels";
    }

    static void unless(boolean condition, String reason) {
        if (!condition) {
            throw new Unsolved(reason);
        }
    }
}
