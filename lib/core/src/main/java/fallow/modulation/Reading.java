package fallow.modulation;

import fallow.radio.Constellation;
import fallow.radio.Decibels;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** One way of taking a recording to symbols, and what they then say. */
final class Reading {
    private static final int SEGMENT_SYMBOLS = 256;
    /** The log-odds that a choice needs: of a signal over noise, a carrier over none, or a rival over a candidate. */
    private static final double CHOICE_NATS = 5;
    /** Uneven noise looks like weak BPSK, so less is asked against it. */
    private static final double UNEVEN_NOISE_NATS = 2;
    /** Small flaws of a real signal favour denser constellations a little in every segment. */
    private static final double RIVAL_NATS_PER_SEGMENT = 0.25;
    /** The rivals are dense and slow to fit, so they are tried on the strongest segments alone. */
    private static final int RIVAL_SEGMENTS = 12;
    /** A carrier that turns a segment by less than this is not worth removing. */
    private static final double NEGLIGIBLE_CYCLES = 0.005 / SEGMENT_SYMBOLS;
    /** Neighbouring symbols may be this alike, as a share of the signal's power, and three deviations of chance. */
    private static final double MOST_CORRELATION = 0.4;

    private record Rival(String name, Constellation points) {}

    private static final List<Rival> RIVALS = List.of(
            new Rival("a ring, as of FM, FSK or 16PSK,", Constellation.psk(32)),
            new Rival("denser QAM", Constellation.grid(8, 8)),
            new Rival("8QAM", Constellation.grid(4, 2)),
            new Rival("amplitude-shift keying", Constellation.grid(4, 1)));

    private final double samplesPerSymbol;
    private final double carrierOffset;
    private final List<Segment> segments = new ArrayList<>();

    Reading(Samples symbols, double samplesPerSymbol, double removedCarrier) {
        this.samplesPerSymbol = samplesPerSymbol;
        double common = Synchroniser.residualCarrier(symbols).orElse(0);
        // Less than a turn in all may be the estimate's own error.
        boolean surelyTurning = Math.abs(common) * symbols.length() > 1;
        carrierOffset = removedCarrier + common / samplesPerSymbol;
        int count = Math.max(1, symbols.length() / SEGMENT_SYMBOLS);
        for (int index = 0; index < count; index++) {
            Samples own = symbols.slice(index * symbols.length() / count, (index + 1) * symbols.length() / count);
            steadiest(own, common, surelyTurning).ifPresent(segments::add);
        }
    }

    /** The segment under the recording's carrier or its own, whichever fits better. */
    private static Optional<Segment> steadiest(Samples own, double common, boolean surelyTurning) {
        if (own.withoutGaps().length() < Transmission.LEAST_SYMBOLS) {
            return Optional.empty();
        }
        Segment best = steadied(own, common);
        if (!surelyTurning && Math.abs(common) > NEGLIGIBLE_CYCLES) {
            best = better(best, steadied(own, 0), 0);
        }
        double drifted = Synchroniser.residualCarrier(own).orElse(common);
        return Optional.of(
                Math.abs(drifted - common) > NEGLIGIBLE_CYCLES
                        ? better(best, steadied(own, drifted), CHOICE_NATS)
                        : best);
    }

    private static Segment steadied(Samples own, double cycles) {
        return new Segment(own.turned(0, -2 * Math.PI * cycles).withoutGaps());
    }

    private static Segment better(Segment held, Segment other, double marginNats) {
        return other.bestGain() > held.bestGain() + marginNats ? other : held;
    }

    private int symbols() {
        return segments.stream().mapToInt(segment -> segment.symbols.length()).sum();
    }

    /** How well the best candidates fit, in nats a symbol. */
    double quality() {
        return (segments.stream().mapToDouble(Segment::bestGain).sum() - CHOICE_NATS) / Math.max(1, symbols());
    }

    /** To be called once. */
    Verdict verdict() {
        // Two more parameters gain about a nat a segment by chance.
        if (segments.stream().mapToDouble(Segment::gainOfImpulses).sum() > CHOICE_NATS + 1.5 * segments.size()) {
            segments.replaceAll(Segment::impulsive);
        }
        double[] evidence = Modulation.ALL.stream()
                .mapToDouble(each -> total(segments, segment -> segment.evidence(segment.fits.get(each.index()))))
                .toArray();
        Modulation best = Modulation.best(each -> evidence[each.index()]);
        double[] shares = Exponentials.softmax(evidence);
        Map<Modulation, Double> probabilities = new LinkedHashMap<>();
        Modulation.ALL.forEach(each -> probabilities.put(each, shares[each.index()]));
        double signal = 0;
        double noise = 0;
        for (Segment segment : segments) {
            Fit fit = segment.fits.get(best.index());
            signal += fit.centroids().meanPower();
            noise += fit.noise().power();
        }
        Optional<String> doubt = doubt(best, evidence[best.index()], signal);
        return new Verdict(
                doubt.isPresent() ? Optional.empty() : Optional.of(best),
                probabilities,
                doubt,
                doubt.isPresent() ? OptionalDouble.empty() : OptionalDouble.of(Decibels.fromLinear(signal / noise)),
                symbols(),
                samplesPerSymbol,
                carrierOffset);
    }

    /** Why the best candidate is no answer, if it is none. */
    private Optional<String> doubt(Modulation best, double evidence, double signal) {
        if (evidence < CHOICE_NATS) {
            return Optional.of("no candidate fits better than noise does");
        }
        double correlation = segments.stream()
                .mapToDouble(segment -> Math.max(
                                segment.symbols.lagged(1).getMagnitude(),
                                segment.symbols.lagged(2).getMagnitude())
                        - segment.symbols.meanPower() * 3 / Math.sqrt(segment.symbols.length()))
                .sum();
        if (correlation > MOST_CORRELATION * signal) {
            return Optional.of("neighbouring symbols are alike, as in a bare carrier or an oversampled signal");
        }
        if (evidence < total(segments, Segment::evidenceOfUnevenNoise) + UNEVEN_NOISE_NATS) {
            return Optional.of("no candidate fits better than noise that is stronger along one axis");
        }
        List<Segment> strongest = segments.stream()
                .sorted(Comparator.comparingDouble(segment -> -segment.symbols.meanPower()))
                .limit(RIVAL_SEGMENTS)
                .toList();
        double toBeat = total(strongest, segment -> segment.evidence(segment.fits.get(best.index())))
                + CHOICE_NATS
                + RIVAL_NATS_PER_SEGMENT * strongest.size();
        double[] ofRivals = RIVALS.stream()
                .mapToDouble(rival -> total(strongest, segment -> segment.evidence(segment.fit(rival.points()))))
                .toArray();
        return IntStream.range(0, ofRivals.length)
                .boxed()
                .filter(rival -> ofRivals[rival] > toBeat)
                .max(Comparator.comparingDouble(rival -> ofRivals[rival]))
                .map(rival -> RIVALS.get(rival).name() + " fits better than any candidate");
    }

    /** The log-odds against noise of a signal that is on throughout, or in any half of the segments. */
    private static double total(List<Segment> segments, ToDoubleFunction<Segment> evidence) {
        double[] each = segments.stream().mapToDouble(evidence).toArray();
        return Math.max(
                DoubleStream.of(each).sum(),
                DoubleStream.of(each)
                                .map(own -> Exponentials.logMeanExp(own, 0))
                                .sum()
                        - CHOICE_NATS);
    }
}
