package fallow.modulation.recording;

/** Where a signal lies, in cycles per sample. */
public record Passband(double low, double high) {
    double centre() {
        return (low + high) / 2;
    }

    double width() {
        return high - low;
    }
}
