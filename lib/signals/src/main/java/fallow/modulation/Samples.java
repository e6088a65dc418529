package fallow.modulation;

import fallow.input.BadInputException;
import fallow.modulation.signal.Iq;
import java.util.Arrays;

/** What a receiver has: complex samples from each of its antennas. It is immutable. */
public final class Samples {
    final Iq values;

    Samples(Iq values) {
        this.values = values;
    }

    /** One antenna's samples from I₀, Q₀, I₁, Q₁, … */
    public static Samples of(double... iq) {
        if (iq.length == 0 || iq.length % 2 != 0) {
            throw new BadInputException(
                    "there are " + iq.length + " numbers; samples are one or more pairs of I and Q");
        } else if (!Arrays.stream(iq).allMatch(Double::isFinite)) {
            throw new BadInputException("a sample is NaN or infinite; all must be finite");
        }
        return new Samples(new Iq(iq.clone()));
    }

    public int length() {
        return values.length();
    }

    public int antennas() {
        return values.antennas();
    }

    public double i(int sample, int antenna) {
        return values.i(sample, antenna);
    }

    public double q(int sample, int antenna) {
        return values.q(sample, antenna);
    }

    /** The mean of |y|² over samples and antennas. */
    public double meanPower() {
        return values.meanPower();
    }
}
