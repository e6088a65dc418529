package fallow.sharing.optimum;

/** Says why a band's optimum is not known. */
final class Unsolved extends RuntimeException {
    Unsolved(String reason) {
        super(reason);
    }

    static void unless(boolean condition, String reason) {
        if (!condition) {
            throw new Unsolved(reason);
        }
    }
}
