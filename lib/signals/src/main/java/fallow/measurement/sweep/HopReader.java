package fallow.measurement.sweep;

import fallow.input.BadInputException;
import fallow.measurement.occupancy.Hop;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** A cursor over the hops of a sweep file. */
abstract class HopReader {
    @FunctionalInterface
    interface Opener {
        HopReader open(InputStream input);
    }

    /** The current hop. */
    Hop hop = new Hop(0, 0, 0, 0);

    /** Its values as written, NaN where missing. The array may be longer, and is used again. */
    float[] values = {};

    /** Whether any value so far may be too large for a level in dB. It spares the others a check. */
    boolean extreme = true;

    final List<String> notes = new ArrayList<>();

    /** Moves to the next whole hop. */
    abstract boolean next() throws IOException;

    /** When the current hop was taken, as written. It has a time of day if the file has one. */
    abstract String time();

    /** The current line or record, such as "line 7". */
    abstract String place();

    BadInputException fault(String cause) {
        return new BadInputException(cause).within(place());
    }

    /** Ends the reading at a hop that Ctrl-C has cut. */
    boolean cutShort(String what) {
        notes.add(what + ", the last, is cut short and was left out.");
        return false;
    }
}
