package fallow.modulation.recording;

import fallow.modulation.signal.Fourier;
import fallow.modulation.signal.Iq;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A burst's transform. It tells where the signal lies, and cuts that band out. */
final class Spectrum {
    private static final int MOST_CELLS = 256;
    private static final int LEAST_CELL_BINS = 4;
    /** The share of a signal's power that its band leaves out on each side. */
    private static final double TAIL = 0.05;
    /** A band that is cut out has at least this many samples for each cycle of its width. */
    private static final double OVERSAMPLING = 4;

    private final double[] bins;
    private final int size;
    private final int samples;
    private final Passband searched;
    private final boolean positiveOnly;

    /** Of real samples only the positive frequencies are kept, which makes the analytic signal. */
    Spectrum(Iq burst, boolean real) {
        samples = burst.length();
        size = Fourier.size(samples);
        bins = Fourier.forward(burst.iq, size);
        positiveOnly = real;
        searched = real ? new Passband(0, 0.5) : aroundTheWeakest();
    }

    /** Removes all that is well outside a band. */
    Spectrum only(Optional<Passband> band) {
        band.ifPresent(kept -> IntStream.range(-size / 2, size / 2)
                .filter(bin -> Math.abs((double) bin / size - kept.centre()) > 0.6 * kept.width())
                .forEach(bin -> Arrays.fill(bins, 2 * (bin & size - 1), 2 * (bin & size - 1) + 2, 0)));
        return this;
    }

    /** The whole circle of frequencies, cut where no signal is. */
    private Passband aroundTheWeakest() {
        double[] cells = cells(new Passband(0, 1), 16);
        int weakest = IntStream.range(0, cells.length)
                .boxed()
                .min(Comparator.comparingDouble(cell -> cells[cell]))
                .orElseThrow();
        double cut = (weakest + 0.5) / cells.length;
        return new Passband(cut - 1, cut);
    }

    private double[] cells(Passband range, int most) {
        int first = (int) Math.round(range.low() * size);
        int count = Math.max(1, (int) Math.round(range.width() * size));
        var cells = new double[Math.max(1, Math.min(most, count / LEAST_CELL_BINS))];
        for (int cell = 0; cell < cells.length; cell++) {
            int from = (int) ((long) cell * count / cells.length);
            int to = (int) ((cell + 1L) * count / cells.length);
            for (int bin = from; bin < to; bin++) {
                cells[cell] += Fourier.power(bins, first + bin) / (to - from);
            }
        }
        return cells;
    }

    /** The band with nine tenths of the power that stands above the noise; none if nothing does. */
    Optional<Passband> occupied() {
        return zoomed(searched, this::occupied);
    }

    /** The share of the power that is in the strongest three neighbouring bins. */
    double strongestLineShare() {
        int first = (int) Math.round(searched.low() * size);
        int count = (int) (searched.width() * size);
        var sums = new RunningSums(count, bin -> Fourier.power(bins, first + bin));
        return IntStream.range(0, count)
                        .mapToDouble(bin -> sums.sum(bin, bin + 3))
                        .max()
                        .orElse(0)
                / sums.sum(0, count);
    }

    /** The band of the strongest hump alone, for a signal beside others or in a receiver's narrow filter. */
    Optional<Passband> strongest() {
        return zoomed(searched, this::strongest);
    }

    private Optional<Passband> zoomed(Passband range, Function<Passband, Optional<Passband>> find) {
        return find.apply(range).map(band -> {
            double reach = 4 * band.width() + 4 * range.width() / MOST_CELLS;
            return reach < range.width() / 8 && range.width() * size > MOST_CELLS * LEAST_CELL_BINS
                    ? zoomed(
                                    new Passband(
                                            Math.max(range.low(), band.centre() - reach),
                                            Math.min(range.high(), band.centre() + reach)),
                                    find)
                            .orElse(band)
                    : band;
        });
    }

    private Optional<Passband> occupied(Passband range) {
        double[] cells = cells(range, MOST_CELLS);
        double spread = Math.sqrt(cells.length / (range.width() * samples));
        double floor = RunningSums.quantile(cells, 0.2) / Math.max(0.3, 1 - 0.8 * spread);
        var sums = new RunningSums(cells.length, cell -> cells[cell]);
        // A cell counts if it stands out alone, or together with its neighbours.
        var excess = new RunningSums(
                cells.length,
                cell -> cells[cell] > floor * (1.3 + 6 * spread)
                                || sums.mean(cell - 3, cell + 4) > floor * (1.3 + 2 * spread)
                        ? Math.max(0, cells[cell] - floor)
                        : 0);
        double total = excess.sum(0, cells.length);
        return total > 0
                ? Optional.of(
                        part(range, reaching(excess, TAIL * total), reaching(excess, (1 - TAIL) * total), cells.length))
                : Optional.empty();
    }

    private static double reaching(RunningSums sums, double amount) {
        int cell = 0;
        while (sums.sum(0, cell + 1) < amount) {
            cell++;
        }
        return cell + (amount - sums.sum(0, cell)) / sums.sum(cell, cell + 1);
    }

    private Optional<Passband> strongest(Passband range) {
        double[] cells = cells(range, (int) Math.min(MOST_CELLS, range.width() * samples / 16));
        // The median of neighbours has no spurs.
        double[] smooth = IntStream.range(0, cells.length)
                .mapToDouble(cell -> RunningSums.quantile(
                        Arrays.copyOfRange(cells, Math.max(0, cell - 2), Math.min(cells.length, cell + 3)), 0.5))
                .toArray();
        int low = IntStream.range(0, cells.length)
                .boxed()
                .max(Comparator.comparingDouble(cell -> smooth[cell]))
                .orElseThrow();
        double least = 0.25 * smooth[low] + 0.75 * RunningSums.quantile(smooth, 0.2);
        int high = low + 1;
        while (low > 0 && smooth[low - 1] > least) {
            low--;
        }
        while (high < cells.length && smooth[high] > least) {
            high++;
        }
        // One of two like humps is half a signal, as of wide FSK or a Manchester code, and would pass for another.
        int margin = (high - low) / 4;
        Arrays.fill(smooth, Math.max(0, low - margin), Math.min(cells.length, high + margin), 0);
        return DoubleStream.of(smooth).anyMatch(level -> level > 1.6 * least)
                ? Optional.empty()
                : Optional.of(part(range, low, high, cells.length));
    }

    private static Passband part(Passband range, double fromCell, double toCell, int cells) {
        return new Passband(
                range.low() + range.width() * fromCell / cells, range.low() + range.width() * toCell / cells);
    }

    /** The band moved to zero and resampled, with all beyond {@code reach} times its width from its centre removed. */
    Baseband cut(Passband band, double reach) {
        int centre = (int) Math.round(band.centre() * size);
        int count = Fourier.size(Math.max(16, OVERSAMPLING * band.width() * size));
        double flat = reach * band.width() * size;
        double stop = Math.min(1.3 * flat + 1, Math.min(count, size) / 2.0);
        var kept = new double[2 * count];
        for (int bin = -(int) stop; bin < (int) stop; bin++) {
            if (!positiveOnly || (centre + bin > 0 && centre + bin < size / 2)) {
                double gain = Math.abs(bin) <= flat ? 1 : (stop - Math.abs(bin)) / (stop - flat);
                int from = 2 * (centre + bin & size - 1);
                kept[2 * (bin & count - 1)] = gain * bins[from] / size;
                kept[2 * (bin & count - 1) + 1] = gain * bins[from + 1] / size;
            }
        }
        Fourier.invert(kept);
        double stride = (double) size / count;
        return new Baseband(
                new Iq(Arrays.copyOf(kept, 2 * Math.max(1, (int) (samples / stride)))),
                stride,
                (double) centre / size,
                band.width() * stride);
    }
}
