package fallow.experiment.store;

/**
 * Two values with one digest behave alike, in this process or any other.
 *
 * @param digest SHA-256, in hexadecimal, of the value, the files that it names, the user's code that it can run, the
 *     variables which that code reads, and the modules above the core that any of these use
 * @param changeable whether it covers files or a user's code, and so can differ the next time it is taken
 */
public record Fingerprint(String digest, boolean changeable) {}
