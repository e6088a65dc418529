package fallow.modulation.recording;

import fallow.modulation.signal.Iq;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.ejml.data.Complex_F64;

/** Divides samples into bursts and tests each. The pulses of one on-off message make one burst. */
public final class BurstSurvey {
    /** A gap of this many pulses ends a message. */
    private static final double MESSAGE_GAP = 10;

    /** Anything shorter that has no name is a click, and is not listed. */
    private static final int LEAST_LISTED_SAMPLES = 3 * BurstFinder.FRAME;
    /** Converters have from 8 to 16 bits. Values further apart than their steps are a signal's own. */
    private static final double MOST_STEP = 1 / 100.0;

    private static final double LEAST_STEP = 1e-5;

    /** A burst and what it is. */
    public record Found(int from, int to, Finding finding) {
        boolean named() {
            return finding.name().isPresent();
        }

        int length() {
            return to - from;
        }
    }

    private final Iq samples;
    private final BurstTests tests;
    private final double scale;
    private final double step;

    /** Of samples whose full scale is 1, if they have one. */
    public BurstSurvey(Iq given, BurstTests tests) {
        this.tests = tests;
        double largest = Double.MIN_NORMAL;
        double least = Double.POSITIVE_INFINITY;
        for (int at = 0; at < given.iq.length; at++) {
            largest = Math.max(largest, Math.abs(given.iq[at]));
            double change = Math.abs(given.iq[at] - given.iq[Math.max(at % 2, at - 2)]);
            least = change > 0 && change < least ? change : least;
        }
        // This keeps fourth powers within range.
        scale = 1 / largest;
        var scaled = new double[given.iq.length];
        Arrays.setAll(scaled, at -> scale * given.iq[at]);
        samples = new Iq(scaled);
        step = least >= LEAST_STEP && least <= MOST_STEP ? scale * least : 0;
    }

    /** All the samples as one burst. If that has no name and no band, it may be drawn loosely round one that has. */
    public Finding annotated(Optional<Passband> band) {
        Finding whole = tests.test(samples, false, band, step);
        return whole.name().isPresent() || band.isPresent()
                ? whole
                : within(new Stretch(0, samples.length()), false).stream()
                        .filter(Found::named)
                        .max(Comparator.comparingInt(Found::length))
                        .map(Found::finding)
                        .orElse(whole);
    }

    /** The bursts in order. A signal that never pauses is one, and so is noise alone. */
    public List<Found> bursts() {
        List<Found> found = within(new Stretch(0, samples.length()), true);
        if (found.stream().anyMatch(Found::named)) {
            return found;
        }
        var whole = new Found(0, samples.length(), tests.test(samples, false, Optional.empty(), step));
        return whole.named() || found.isEmpty() ? List.of(whole) : found;
    }

    private List<Found> within(Stretch range, boolean mayLookCloser) {
        Iq part = range.length() == samples.length() ? samples : samples.slice(range.from(), range.to());
        var finder = new BurstFinder(part, step);
        Function<Stretch, Found> test =
                stretch -> new Found(stretch.from(), stretch.to(), test(stretch, finder.offset()));
        List<Found> pieces = new ArrayList<>();
        for (Stretch loud : finder.bursts()) {
            var stretch = new Stretch(range.from() + loud.from(), range.from() + loud.to());
            Found piece = test.apply(stretch);
            // The noise itself is loud beside digital silence, or after the gain was raised.
            boolean mayBeNoise = mayLookCloser && stretch.length() > range.length() / 8;
            List<Found> inner = mayBeNoise ? within(stretch, false) : List.of();
            int covered = inner.stream().mapToInt(Found::length).sum();
            boolean better = inner.stream().anyMatch(Found::named)
                    && (!piece.named() || (covered < 0.7 * piece.length() && !piece.finding.is(Finding.ASK)));
            pieces.addAll(better ? inner : List.of(piece));
        }
        // The flicker of a converter's last bit would link messages.
        pieces.removeIf(piece -> !piece.named()
                && samples.slice(piece.from, piece.to).minus(finder.offset()).meanPower() <= 2 * step * step);
        return joined(pieces, test).stream()
                .filter(burst -> burst.named() || burst.length() >= LEAST_LISTED_SAMPLES)
                .toList();
    }

    private Finding test(Stretch stretch, Complex_F64 offset) {
        if (stretch.length() < 1.5 * BurstFinder.FRAME) {
            return Finding.nothing("it is too short");
        }
        Iq given = samples.slice(stretch.from(), Math.min(stretch.to(), stretch.from() + BurstTests.MOST_SAMPLES));
        Iq centred = given.minus(offset);
        Finding found = tests.test(centred, true, Optional.empty(), step);
        // One level of BPSK at zero frequency can pass for a receiver's offset, which leaves the other as ASK.
        boolean suspect = found.is(Finding.ASK)
                && Math.abs(found.carrier()) * found.samplesPerSymbol() < 0.02
                && offset.getMagnitude2() > 0.25 * centred.meanPower();
        return suspect ? tests.test(given, false, Optional.empty(), step) : found;
    }

    /** Pieces that may be pulses of one message, or parts of one weak burst, are tested again together. */
    private static List<Found> joined(List<Found> pieces, Function<Stretch, Found> test) {
        List<Found> bursts = new ArrayList<>();
        for (int first = 0, end = 1; first < pieces.size(); first = end++) {
            double pulse = pulse(pieces.get(first));
            while (end < pieces.size()
                    && pulse > 0
                    && pulse(pieces.get(end)) > 0
                    && pieces.get(end).from - pieces.get(end - 1).to
                            < MESSAGE_GAP * Math.max(pulse, pulse(pieces.get(end)))) {
                pulse += (pulse(pieces.get(end)) - pulse) / (end - first + 1);
                end++;
            }
            List<Found> group = pieces.subList(first, end);
            Found whole = group.size() == 1
                    ? group.get(0)
                    : test.apply(new Stretch(group.get(0).from, pieces.get(end - 1).to));
            bursts.addAll(whole.named() ? List.of(whole) : group);
        }
        return bursts;
    }

    /** About how long its pulses are; 0 if it is a signal of another kind. */
    private static double pulse(Found piece) {
        return piece.finding.is(Finding.ASK)
                ? 1.5 * piece.finding.samplesPerSymbol()
                : piece.named() ? 0 : piece.length();
    }
}
