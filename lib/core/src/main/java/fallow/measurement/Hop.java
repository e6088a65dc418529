package fallow.measurement;

import fallow.input.BadInputException;
import fallow.input.Require;
import java.io.IOException;
import java.util.List;

/** One tuning of a receiver. Bin i covers from lowHz + i·stepHz to one step higher. */
record Hop(double lowHz, double highHz, double stepHz, int bins) {
    /** The bins that a header claims, round((high − low) / step), checked before any memory is taken for them. */
    static int binsOf(double lowHz, double highHz, double stepHz) {
        Require.between("hz_low", lowHz, -IqRecording.MAX_HZ, IqRecording.MAX_HZ);
        if (!(highHz > lowHz && highHz <= IqRecording.MAX_HZ)) {
            throw Require.refusal("hz_high", Require.plain(highHz), "above hz_low, " + Require.plain(lowHz));
        }
        double bins = Math.rint((highHz - lowHz) / Require.positive("the step", stepHz, IqRecording.MAX_HZ));
        return (int) Require.between("the number of bins, (hz_high - hz_low) / step,", bins, 1, Spectrogram.MAX_BINS);
    }

    /** A cursor over the hops of a sweep file. */
    interface Reader {
        /** Moves to the next whole hop. */
        boolean next() throws IOException;

        Hop hop();

        /** The current hop's levels in dB, NaN where missing. The array may be longer, and is used again. */
        float[] levelsDb();

        /** When the current hop was taken, as written. It has a time of day if the file has one. */
        String time();

        /** An error that names the current line or record. */
        BadInputException fault(String cause);

        List<String> notes();
    }
}
