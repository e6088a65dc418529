package fallow.modulation;

import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.measurement.IqRecording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * Names the modulation of a recording, whatever its scale and phase, by constrained clustering of its symbols.
 *
 * @param samplesPerSymbol estimated if empty
 * @param carrierOffset in cycles per sample; estimated if empty
 * @param channel of a recording that has several, from 0
 * @param skip how many samples to pass over at the start
 */
public record Recogniser(Optional<Double> samplesPerSymbol, Optional<Double> carrierOffset, int channel, long skip) {
    private static final int MOST_SAMPLES = 1 << 20;
    private static final int LEAST_SYMBOLS = 16;
    /** The clock and carrier are estimated from the first samples, which are plenty. */
    private static final int SEARCHED_SAMPLES = 1 << 18;

    public Recogniser {
        samplesPerSymbol.ifPresent(rate -> Require.between("samplesPerSymbol", rate, 1, MOST_SAMPLES / 32.0));
        carrierOffset.ifPresent(cycles -> Require.between("carrierOffset, in cycles per sample,", cycles, -0.5, 0.5));
    }

    /** One that estimates the symbol rate and the carrier. */
    public static Recogniser blind() {
        return new Recogniser(Optional.empty(), Optional.empty(), 0, 0);
    }

    public Recogniser samplesPerSymbol(double rate) {
        return Settings.with(this, "samplesPerSymbol", rate);
    }

    public Recogniser carrierOffset(double cyclesPerSample) {
        return Settings.with(this, "carrierOffset", cyclesPerSample);
    }

    public Recogniser channel(int index) {
        return Settings.with(this, "channel", index);
    }

    public Recogniser skip(long samples) {
        return Settings.with(this, "skip", samples);
    }

    /** From the first 16,384 symbols or 2²⁰ samples after {@code skip}. Samples that are not finite are gaps. */
    public Verdict classify(IqRecording recording) {
        float[] read = recording.read(channel, skip, available(recording.samples()));
        var iq = new double[read.length];
        for (int at = 0; at < iq.length; at += 2) {
            if (Float.isFinite(read[at]) && Float.isFinite(read[at + 1])) {
                iq[at] = read[at];
                iq[at + 1] = read[at + 1];
            }
        }
        try {
            return judge(new Samples(iq, 1));
        } catch (BadInputException fault) {
            throw fault.within(recording.file());
        }
    }

    /** Likewise, with {@code channel} naming the antenna. */
    public Verdict classify(Samples samples) {
        Require.between("channel", channel, 0, samples.antennas() - 1);
        var iq = new double[2 * available(samples.length())];
        for (int at = 0; at < iq.length; at += 2) {
            iq[at] = samples.i((int) skip + at / 2, channel);
            iq[at + 1] = samples.q((int) skip + at / 2, channel);
        }
        return judge(new Samples(iq, 1));
    }

    private int available(long samples) {
        Require.between("skip", (double) skip, 0, (double) samples);
        return (int) Math.min(MOST_SAMPLES, samples - skip);
    }

    private Verdict judge(Samples given) {
        double needed = Math.ceil(LEAST_SYMBOLS * samplesPerSymbol.orElse(1.0));
        if (given.length() < needed) {
            throw new BadInputException("there are " + given.length() + " samples; " + LEAST_SYMBOLS
                    + " symbols, the fewest that can be classified, take " + Require.plain(needed));
        }
        Samples samples = given.normalised().withoutLeadingGap();
        List<Reading> readings = new ArrayList<>();
        if (samplesPerSymbol.orElse(1.0) == 1) {
            double carrier = carrierOffset.orElse(0.0);
            readings.add(new Reading(baseband(samples.first(Transmission.MOST_SYMBOLS), carrier), 1, carrier));
        }
        Samples searched = samples.first(SEARCHED_SAMPLES);
        if (samplesPerSymbol.map(rate -> rate > 1).orElseGet(() -> Synchroniser.correlated(searched))) {
            double carrier = carrierOffset.orElseGet(() -> Synchroniser.centre(searched));
            samplesPerSymbol
                    .map(OptionalDouble::of)
                    .orElseGet(() -> Synchroniser.samplesPerSymbol(baseband(searched, carrier)))
                    .ifPresent(rate -> readings.addAll(filtered(baseband(samples, carrier), rate, carrier)));
        }
        return readings.stream()
                .max(Comparator.comparingDouble(Reading::quality))
                .orElseThrow()
                .verdict();
    }

    private static Samples baseband(Samples samples, double carrier) {
        return samples.turned(0, -2 * Math.PI * carrier);
    }

    private static List<Reading> filtered(Samples baseband, double rate, double carrier) {
        return Stream.of(MatchedFilter.values())
                .map(filter -> new Reading(filter.symbols(baseband, rate, Transmission.MOST_SYMBOLS), rate, carrier))
                .toList();
    }
}
