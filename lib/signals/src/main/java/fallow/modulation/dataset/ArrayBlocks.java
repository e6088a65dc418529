package fallow.modulation.dataset;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.measurement.array.StoredArray;
import fallow.measurement.array.StoredArray.Numbers;
import fallow.measurement.array.StoredArray.Texts;
import fallow.modulation.signal.Iq;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Makes blocks of the arrays X, y and snr, whatever file they are in. */
final class ArrayBlocks {
    private ArrayBlocks() {}

    static BlockFile of(Path file, List<StoredArray> arrays) throws IOException {
        Optional<StoredArray> samples = find(arrays, "X");
        Optional<StoredArray> labels = find(arrays, "y");
        if (samples.isEmpty() || labels.isEmpty()) {
            throw Conversions.ofLayout(file, arrays);
        }
        StoredArray x = samples.get();
        StoredArray y = labels.get();
        StoredArray.Items classes = y.contents().get();
        Numbers numbers = x.numbers();
        int blockAxis = blockAxis(x, y);
        int count = Require.between("the number of blocks", x.shape().get(blockAxis), 1, BlockFile.MOST_BLOCKS);
        int[] others = IntStream.range(0, x.shape().size())
                .filter(axis -> axis != blockAxis)
                .boxed()
                .sorted(Comparator.comparing(x.shape()::get))
                .mapToInt(axis -> axis)
                .toArray();
        if (x.complex() ? others.length != 1 : others.length != 2 || x.shape().get(others[0]) != 2) {
            throw new BadInputException(x + " must be real numbers as blocks × 2 × samples or blocks × samples × 2,"
                    + " or complex ones as blocks × samples; the blocks may also come last");
        }
        int length = x.shape().get(others[others.length - 1]);
        long blockStride = x.stride(blockAxis);
        long sampleStride = x.stride(others[others.length - 1]);
        long partStride = x.complex() ? 0 : x.stride(others[0]);
        return new BlockFile(
                count,
                length,
                classes instanceof Texts names ? block -> names.at(block).strip() : labels(y, (Numbers) classes, count),
                block -> block,
                snrsDb(arrays, count),
                OptionalDouble.empty(),
                block -> {
                    var iq = new double[2 * length];
                    for (int at = 0; at < iq.length; at++) {
                        iq[at] = numbers.at(block * blockStride + at / 2 * sampleStride + at % 2 * partStride, at % 2);
                    }
                    return new Iq(iq);
                });
    }

    private static Optional<StoredArray> find(List<StoredArray> arrays, String name) {
        return arrays.stream()
                .filter(array -> array.name().equalsIgnoreCase(name))
                .min(Comparator.comparing(array -> !array.name().equals(name)));
    }

    /** NumPy's users put the blocks first, and MATLAB's first or last. It is the axis that is as long as the labels. */
    private static int blockAxis(StoredArray x, StoredArray y) {
        int last = x.shape().size() - 1;
        if (last < 1) {
            throw new BadInputException(x + " must have an axis of blocks and one of samples");
        }
        // Of one-hot labels, the shorter axis is that of the classes.
        int count = y.shape().stream().max(Comparator.naturalOrder()).orElse(1);
        boolean first = x.shape().get(0) == count;
        if (y.shape().size() > (y.numeric() ? 2 : 1) || (!first && x.shape().get(last) != count)) {
            throw new BadInputException(y + " must be a name, a number or a one-hot row for each block of " + x);
        } else if (first && x.shape().get(last) == count && x.columnMajor()) {
            throw new BadInputException(
                    x + " has as many blocks as samples, so either axis may be the blocks;" + " leave out one block");
        }
        return first ? 0 : last;
    }

    private static double[] snrsDb(List<StoredArray> arrays, int count) throws IOException {
        Optional<StoredArray> snr =
                find(arrays, "snr").or(() -> find(arrays, "snrs")).or(() -> find(arrays, "Z"));
        Numbers numbers = snr.isPresent() ? snr.get().numbers() : (index, part) -> Double.NaN;
        if (snr.isPresent() && !snr.get().shape().equals(List.of(count))) {
            throw new BadInputException(snr.get() + " must be a number for each of the " + count + " blocks");
        }
        var snrsDb = new double[count];
        Arrays.setAll(snrsDb, block -> numbers.at(block, 0));
        return snrsDb;
    }

    private static IntFunction<String> labels(StoredArray y, Numbers numbers, int count) {
        if (y.shape().size() < 2) {
            return block -> {
                double number = numbers.at(block, 0);
                if (!Double.isFinite(number)) {
                    throw new BadInputException(
                            y.name() + " is " + number + " for block " + block + "; every block needs a class");
                }
                return Require.plain(number);
            };
        }
        int blockAxis = y.shape().indexOf(count);
        long blockStride = y.stride(blockAxis);
        long classStride = y.stride(1 - blockAxis);
        return block -> {
            int[] hot = IntStream.range(0, y.shape().get(1 - blockAxis))
                    .filter(place -> numbers.at(block * blockStride + place * classStride, 0) != 0)
                    .toArray();
            if (hot.length != 1) {
                throw new BadInputException(
                        "row " + block + " of " + y.name() + " marks " + hot.length + " classes; it must mark one");
            }
            return Integer.toString(hot[0]);
        };
    }
}
