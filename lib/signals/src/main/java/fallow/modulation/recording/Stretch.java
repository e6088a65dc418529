package fallow.modulation.recording;

/** The samples from {@code from} up to {@code to}. */
record Stretch(int from, int to) {
    int length() {
        return to - from;
    }
}
