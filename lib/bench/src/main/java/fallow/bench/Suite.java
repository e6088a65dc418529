package fallow.bench;

/** One group of measurements. */
interface Suite {
    /** The word that picks it on the command line. */
    String name();

    void run(Bench bench);
}
