package fallow.measurement.array;

import fallow.input.BadInputException;
import fallow.input.FileSort;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOSupplier;

/**
 * An array in a file, whose items are checked and unpacked only when {@code contents} is asked for them.
 *
 * @param shape without the axes of length 1, so that a row and a column are both a vector
 * @param partBytes of a number, or of each part of a complex one
 * @param columnMajor whether the first index runs fastest, as in MATLAB
 */
public record StoredArray(
        String name,
        List<Integer> shape,
        Kind kind,
        int partBytes,
        boolean complex,
        boolean columnMajor,
        IOSupplier<Items> contents) {
    /** What the items are. {@code OTHER} is a group, a struct or an object, whose contents are refused. */
    public enum Kind {
        FLOAT,
        SIGNED,
        UNSIGNED,
        TEXT,
        OTHER
    }

    /** The items in the order in which they are stored. They take no heap to speak of, and threads may share them. */
    public sealed interface Items {}

    /** Of a complex number, part 0 is real and part 1 imaginary. Real numbers ignore it. */
    public non-sealed interface Numbers extends Items {
        double at(long index, int part);
    }

    public non-sealed interface Texts extends Items {
        String at(long index);
    }

    public StoredArray {
        shape = shape.stream().filter(length -> length != 1).toList();
    }

    /** The arrays at the top of a .npy, .npz, HDF5 or MATLAB file. Any other file has none. */
    public static List<StoredArray> allIn(Path file) throws IOException {
        return switch (FileSort.byHeader(file).orElse("")) {
            case FileSort.NPY -> List.of(Npy.alone(file));
            case FileSort.NPZ -> Npy.zipped(file);
            case FileSort.HDF5 -> Hdf5.arrays(file);
            case FileSort.MATLAB -> Matlab.arrays(file);
            default -> List.of();
        };
    }

    static StoredArray texts(String name, int count, IOSupplier<Items> contents) {
        return new StoredArray(name, List.of(count), Kind.TEXT, 0, false, false, contents);
    }

    static StoredArray unread(String name, String why) {
        return new StoredArray(name, List.of(), Kind.OTHER, 0, false, false, () -> {
            throw new BadInputException(name + " " + why);
        });
    }

    public boolean numeric() {
        return kind != Kind.TEXT && kind != Kind.OTHER;
    }

    public Numbers numbers() throws IOException {
        if (contents.get() instanceof Numbers numbers) {
            return numbers;
        }
        throw new BadInputException(name + " holds text; it must hold numbers");
    }

    /** How many items it has. */
    public long size() {
        return product(shape);
    }

    /** How many items apart the neighbours along an axis are stored. */
    public long stride(int axis) {
        return product(columnMajor ? shape.subList(0, axis) : shape.subList(axis + 1, shape.size()));
    }

    static long product(List<Integer> lengths) {
        // Doubles do not wrap round on the shape that a damaged header claims.
        return (long) lengths.stream().mapToDouble(Integer::doubleValue).reduce(1, (a, b) -> a * b);
    }

    @Override
    public String toString() {
        return shape.isEmpty()
                ? name
                : shape.stream().map(Object::toString).collect(Collectors.joining(" × ", name + " (", ")"));
    }
}
