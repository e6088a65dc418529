package fallow.measurement.iq;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.measurement.array.StoredArray;
import fallow.measurement.array.StoredArray.Kind;
import fallow.measurement.array.StoredArray.Numbers;
import fallow.measurement.file.Source;
import fallow.measurement.iq.Datatype.Component;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;

/** Samples that are an array in a NumPy, MATLAB or HDF5 file. */
public final class ArrayReader {
    /** A matrix with more rows and more columns than this is blocks or levels, not a receiver's channels. */
    private static final int MOST_CHANNELS = 8;

    private static final String RATE_NAMES = "(?i)fs|samp(le|ling)?_?(rate|freq(uency)?)(_?hz)?";
    private static final String CENTRE_NAMES = "(?i)fc|cent(er|re)_?freq(uency)?(_?hz)?";

    private final List<StoredArray> arrays;
    private final List<String> notes = new ArrayList<>();

    private ArrayReader(List<StoredArray> arrays) {
        this.arrays = arrays;
    }

    public static Samples open(Path file, Optional<Datatype> given) {
        return Source.open(file, bytes -> new ArrayReader(StoredArray.allIn(file)).read(file, given));
    }

    private Samples read(Path file, Optional<Datatype> given) throws IOException {
        StoredArray array = signal();
        Numbers numbers = array.numbers();
        List<Integer> shape = array.shape();
        int timeAxis = shape.size() == 2 && shape.get(1) > shape.get(0) ? 1 : 0;
        int columns = shape.size() == 2 ? shape.get(1 - timeAxis) : 1;
        if (array.size() < 2 || shape.size() > 2 || columns > MOST_CHANNELS) {
            throw new BadInputException(array + " is not one signal; save a vector, or I and Q as two columns."
                    + " A set of labelled blocks goes under \"dataset\" in a scenario");
        }
        Component component = component(array);
        boolean complex = given.map(Datatype::complex).orElse(array.complex() || columns == 2);
        boolean paired = complex && !array.complex();
        if (given.filter(type -> type.component() != component).isPresent()
                || (array.complex() && !complex)
                || (paired && columns > 2)) {
            throw new BadInputException(
                    "its header says that it holds " + new Datatype(array.complex(), component, false, false)
                            + ", which cannot be read as " + given.orElseThrow() + "; leave the datatype out");
        } else if (given.isEmpty() && !array.complex() && columns <= 2) {
            notes.add(array + " is read as " + (paired ? "I and Q" : "real samples") + ". The datatype "
                    + new Datatype(!paired, component, false, false) + " reads "
                    + (paired ? "the two apart." : "I and Q in turn."));
        }
        var datatype = new Datatype(complex, component, false, complex && component == Component.U8);
        // A vector of I, Q, I, Q is two columns.
        int perFrame = paired && columns == 1 ? 2 : 1;
        long frameStride = perFrame * array.stride(timeAxis);
        long columnStride = columns == 1 ? 1 : array.stride(1 - timeAxis);
        double scale = datatype.step() == 0 ? 1 : datatype.step();
        double zero = array.kind() == Kind.UNSIGNED && scale < 1 ? 1 / scale - (datatype.midRise() ? 0.5 : 0) : 0;
        int parts = array.complex() ? 2 : 1;
        SampleFile.Decoded decoded = (frame, place) -> (float)
                (scale * (numbers.at(frame * frameStride + place / parts * columnStride, place % parts) - zero));
        var data = new SampleFile(
                file,
                datatype,
                paired ? 1 : columns,
                shape.get(timeAxis) / perFrame,
                new TreeMap<>(Map.of(0L, 0L)),
                Optional.of(decoded));
        return new Samples(data, hertz(RATE_NAMES, "sample rate"), hertz(CENTRE_NAMES, "centre frequency"), notes);
    }

    /** The only array of several numbers, or the only complex one, as beside a vector of times. */
    private StoredArray signal() {
        List<StoredArray> numeric = arrays.stream()
                .filter(array -> arrays.size() == 1 || (array.numeric() && array.size() > MOST_CHANNELS))
                .toList();
        List<StoredArray> found = numeric.size() == 1
                ? numeric
                : numeric.stream().filter(StoredArray::complex).toList();
        if (found.size() != 1) {
            throw new BadInputException("it has " + arrays.stream().limit(10).toList()
                    + ", of which no one array is plainly the samples. Save them alone, as one complex vector x:"
                    + " numpy.save(\"x.npy\", x) in Python, or save('x.mat', 'x') in MATLAB");
        }
        return found.get(0);
    }

    /** Halves count as floats, and integers of 64 bits, which no converter gives, as doubles. */
    private static Component component(StoredArray array) {
        if (array.partBytes() == Long.BYTES) {
            return Component.F64;
        }
        return array.kind() == Kind.FLOAT
                ? Component.F32
                : Component.valueOf((array.kind() == Kind.SIGNED ? "I" : "U") + Byte.SIZE * array.partBytes());
    }

    private OptionalDouble hertz(String names, String meaning) throws IOException {
        for (StoredArray array : arrays) {
            if (array.numeric() && array.size() == 1 && array.name().matches(names)) {
                double hz = array.numbers().at(0, 0);
                notes.add(
                        "Its " + array.name() + ", " + Require.plain(hz) + ", is taken for the " + meaning + " in Hz.");
                return OptionalDouble.of(hz);
            }
        }
        return OptionalDouble.empty();
    }
}
