package fallow.modulation;

import fallow.modulation.likelihood.Alphabet;
import fallow.modulation.signal.Exponentials;
import fallow.radio.Constellation;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The candidates, in the order of every list of probabilities. */
public enum Modulation {
    BPSK("BPSK"),
    QPSK("QPSK"),
    PSK8("8PSK"),
    QAM16("16QAM");

    public static final List<Modulation> ALL = List.of(values());
    private static final List<Constellation> CONSTELLATIONS =
            List.of(Constellation.grid(2, 1), Constellation.grid(2, 2), Constellation.psk(8), Constellation.grid(4, 4));

    private final String label;

    Modulation(String label) {
        this.label = label;
    }

    public Constellation constellation() {
        return CONSTELLATIONS.get(index());
    }

    /** Its place in {@link #ALL}. */
    public int index() {
        return ALL.indexOf(this);
    }

    /** What {@code tx} antennas can send under each candidate, in the order of {@link #ALL}. */
    static List<Alphabet> alphabets(int tx) {
        return CONSTELLATIONS.stream().map(points -> new Alphabet(points, tx)).toList();
    }

    /** The candidate with the highest score; the first of equals. */
    static Modulation best(ToDoubleFunction<Modulation> score) {
        return ALL.get(Exponentials.largest(ALL.stream().mapToDouble(score).toArray()));
    }

    @Override
    public String toString() {
        return label;
    }
}
