package fallow.nn;

/** A network's weights in one flat array. It counts its changes, so that what is derived from it is made only once. */
final class Weights {
    private final float[] values;
    private long edition;

    Weights(int length) {
        values = new float[length];
    }

    /** Not to be written to. */
    float[] values() {
        return values;
    }

    /** The values, for a caller that is about to write to them. */
    float[] change() {
        edition++;
        return values;
    }

    long edition() {
        return edition;
    }
}
