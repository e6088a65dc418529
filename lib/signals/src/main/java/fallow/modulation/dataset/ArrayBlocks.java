package fallow.modulation.dataset;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.modulation.signal.Iq;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Makes blocks of the arrays X, y and snr, whatever file they are in. */
final class ArrayBlocks {
    /** Opens one of a file's entries. */
    interface Opener<E> {
        StoredArray open(String name, E entry) throws IOException;
    }

    private ArrayBlocks() {}

    static <E> BlockFile of(Map<String, E> entries, Opener<E> opener) throws IOException {
        Optional<Map.Entry<String, E>> samples = find(entries, "X");
        Optional<Map.Entry<String, E>> labels = find(entries, "y");
        if (samples.isEmpty() || labels.isEmpty()) {
            throw new BadInputException("it needs the arrays X, of blocks, and y, of their classes; it has "
                    + entries.keySet().stream().limit(10).toList());
        }
        StoredArray y = opener.open(labels.get().getKey(), labels.get().getValue());
        StoredArray x = opener.open(samples.get().getKey(), samples.get().getValue());
        boolean pairsLast = x.complex() || x.size(1) != 2;
        if (x.text() || (x.complex() ? x.shape.size() != 2 : x.shape.size() != 3 || x.size(pairsLast ? 2 : 1) != 2)) {
            throw new BadInputException(x + "; it must be real numbers as (blocks, 2, samples) or (blocks, samples, 2),"
                    + " or complex ones as (blocks, samples)");
        }
        int count = Require.between("the number of blocks", x.size(0), 1, BlockFile.MOST_BLOCKS);
        var snrsDb = new double[count];
        Arrays.fill(snrsDb, Double.NaN);
        Optional<Map.Entry<String, E>> levels =
                find(entries, "snr").or(() -> find(entries, "snrs")).or(() -> find(entries, "Z"));
        if (levels.isPresent()) {
            StoredArray snr = opener.open(levels.get().getKey(), levels.get().getValue());
            if (snr.text() || snr.size(0) != count || snr.size(1) != 1 || snr.size(2) != 1) {
                throw new BadInputException(snr + "; it must be a number for each of the " + count + " blocks");
            }
            Arrays.setAll(snrsDb, block -> snr.number(block, 0, 0));
        }
        if (y.size(0) != count || y.shape.size() > 2 || (y.text() && y.size(1) > 1)) {
            throw new BadInputException(
                    y + "; it must be a name, a number or a one-hot row for each of the " + count + " blocks");
        }
        int length = x.size(pairsLast ? 1 : 2);
        return new BlockFile(
                count, length, block -> label(y, block), block -> block, snrsDb, OptionalDouble.empty(), block -> {
                    var iq = new double[2 * length];
                    Arrays.setAll(
                            iq, at -> pairsLast ? x.number(block, at / 2, at % 2) : x.number(block, at % 2, at / 2));
                    return new Iq(iq);
                });
    }

    private static <E> Optional<Map.Entry<String, E>> find(Map<String, E> entries, String name) {
        return entries.entrySet().stream()
                .filter(entry -> entry.getKey().equalsIgnoreCase(name))
                .min(Comparator.comparing(entry -> !entry.getKey().equals(name)));
    }

    private static String label(StoredArray y, int block) {
        if (y.text()) {
            return y.text(block);
        } else if (y.size(1) == 1) {
            double number = y.number(block, 0, 0);
            if (!Double.isFinite(number)) {
                throw new BadInputException(
                        y.name + " is " + number + " for block " + block + "; every block needs a class");
            }
            return Require.plain(number);
        }
        int[] hot = IntStream.range(0, y.size(1))
                .filter(column -> y.number(block, column, 0) != 0)
                .toArray();
        if (hot.length != 1) {
            throw new BadInputException(
                    "row " + block + " of " + y.name + " marks " + hot.length + " classes; it must mark one");
        }
        return Integer.toString(hot[0]);
    }
}
