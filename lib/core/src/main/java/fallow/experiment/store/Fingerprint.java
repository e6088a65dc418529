package fallow.experiment.store;

/**
 * Two values with one digest behave alike, in this process or any other.
 *
 * @param digest SHA-256, in hexadecimal, of the value, the files that it names, the user's code that it can run, and
 *     the variables which that code reads
 * @param changeable whether it covers files or a user's code, and so can differ the next time it is taken
 */
public record Fingerprint(String digest, boolean changeable) {}
