package fallow.modulation.dataset;

import fallow.input.BadInputException;
import io.jhdf.object.datatype.FloatingPoint;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An array in a file, in NumPy's terms. */
final class StoredArray {
    final String name;
    final List<Integer> shape;

    private final char kind;
    private final int itemBytes;
    private final boolean columnMajor;
    private final MappedBytes bytes;

    /** The kind is f, c, i, u or b for a float, complex, signed, unsigned or true-or-false item, or U or S for text. */
    StoredArray(String name, List<Integer> shape, char kind, int itemBytes, boolean columnMajor, MappedBytes bytes) {
        this.name = name;
        this.shape = List.copyOf(shape);
        this.kind = kind;
        this.itemBytes = itemBytes;
        this.columnMajor = columnMajor;
        this.bytes = bytes;
        int partBytes = complex() ? itemBytes / 2 : itemBytes;
        if (!text() && ("fciub".indexOf(kind) < 0 || !List.of(1, 2, 4, 8).contains(partBytes))) {
            throw new BadInputException(name + " has items of the type " + kind + itemBytes
                    + "; they must be numbers of up to 64 bits, or text");
        } else if (shape.stream().mapToDouble(Integer::doubleValue).reduce(itemBytes, (a, b) -> a * b) > bytes.size) {
            throw new BadInputException(name + " is cut short");
        }
    }

    boolean complex() {
        return kind == 'c';
    }

    boolean text() {
        return kind == 'U' || kind == 'S';
    }

    /** The size along an axis, which is 1 beyond the last. */
    int size(int axis) {
        return axis < shape.size() ? shape.get(axis) : 1;
    }

    /** The last index of a complex matrix is 0 for the real part and 1 for the other. */
    double number(int row, int second, int third) {
        long position =
                complex() ? position(row, second, 0) + (long) third * itemBytes / 2 : position(row, second, third);
        ByteBuffer page = bytes.page(position);
        int at = MappedBytes.within(position);
        boolean floating = kind == 'f' || complex();
        return switch (complex() ? itemBytes / 2 : itemBytes) {
            case 1 -> kind == 'i' ? page.get(at) : Byte.toUnsignedInt(page.get(at));
            case 2 ->
                floating
                        ? FloatingPoint.toFloat(page.getShort(at))
                        : kind == 'i' ? (int) page.getShort(at) : (int) page.getChar(at);
            case 4 -> floating ? page.getFloat(at) : (double) page.getInt(at);
            default -> floating ? page.getDouble(at) : (double) page.getLong(at);
        };
    }

    String text(int row) {
        int unit = kind == 'U' ? Integer.BYTES : 1;
        long first = position(row, 0, 0);
        int[] codes = IntStream.range(0, itemBytes / unit)
                .map(index -> {
                    long position = first + (long) index * unit;
                    int at = MappedBytes.within(position);
                    return unit == 1
                            ? Byte.toUnsignedInt(bytes.page(position).get(at))
                            : bytes.page(position).getInt(at);
                })
                .takeWhile(code -> code != 0 && Character.isValidCodePoint(code))
                .toArray();
        var read = new String(codes, 0, codes.length);
        return (unit == 1 ? new String(read.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8) : read)
                .strip();
    }

    private long position(int row, int second, int third) {
        return itemBytes
                * (columnMajor
                        ? row + size(0) * (second + (long) size(1) * third)
                        : ((long) row * size(1) + second) * size(2) + third);
    }

    @Override
    public String toString() {
        return name + " has the shape "
                + shape.stream().map(Object::toString).collect(Collectors.joining(", ", "(", ")"));
    }
}
