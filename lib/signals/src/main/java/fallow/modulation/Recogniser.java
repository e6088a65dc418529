package fallow.modulation;

import fallow.experiment.Host;
import fallow.experiment.Progress;
import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.measurement.IqRecording;
import fallow.measurement.iq.Annotation;
import fallow.modulation.NetworkNaming.Source;
import fallow.modulation.recording.BurstSurvey;
import fallow.modulation.recording.BurstTests;
import fallow.modulation.recording.Passband;
import fallow.modulation.signal.Iq;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds the bursts in a recording, and names the modulation of each or says why it cannot.
 *
 * @param samplesPerSymbol estimated if empty
 * @param carrierOffset in cycles per sample; estimated if empty
 * @param channel of a recording that has several, from 0
 * @param skip how many samples to pass over at the start
 * @param network if given, it names the bursts in place of the built-in tests
 */
public record Recogniser(
        Optional<Double> samplesPerSymbol,
        Optional<Double> carrierOffset,
        int channel,
        long skip,
        Optional<TrainedNetwork> network) {
    /** A long recording is surveyed this many samples at a time. */
    private static final int WINDOW_SAMPLES = 1 << 22;

    public Recogniser {
        samplesPerSymbol.ifPresent(
                rate -> Require.between("samplesPerSymbol", rate, 1, BurstTests.MOST_SAMPLES / 32.0));
        carrierOffset.ifPresent(cycles -> Require.between("carrierOffset, in cycles per sample,", cycles, -0.5, 0.5));
    }

    /** One that estimates the symbol rate and the carrier. */
    public static Recogniser blind() {
        return new Recogniser(Optional.empty(), Optional.empty(), 0, 0, Optional.empty());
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

    public Recogniser network(TrainedNetwork trained) {
        return new Recogniser(samplesPerSymbol, carrierOffset, channel, skip, Optional.of(trained));
    }

    /** Takes the annotated stretches as the bursts, where there are any. Samples that are not finite count as 0. */
    public Verdict classify(IqRecording recording) {
        Source source = (first, count) -> {
            float[] read = recording.read(channel, first, count);
            var iq = new double[read.length];
            for (int at = 0; at < iq.length; at += 2) {
                if (Float.isFinite(read[at]) && Float.isFinite(read[at + 1])) {
                    iq[at] = read[at];
                    iq[at + 1] = read[at + 1];
                }
            }
            return new Iq(iq);
        };
        try {
            Require.between("channel", channel, 0, recording.channels() - 1);
            requireEnough(recording.samples());
            network.ifPresent(trained -> trained.requireRate(recording.sampleRateHz()));
        } catch (BadInputException fault) {
            throw fault.within(recording.file());
        }
        var tests = new BurstTests(!recording.complex(), samplesPerSymbol, carrierOffset);
        try (Progress bar = Host.current().progress("Classifying")) {
            List<Burst> annotated = annotated(recording, source, tests, bar);
            return named(annotated.isEmpty() ? surveyed(source, recording.samples(), tests, bar) : annotated, source);
        }
    }

    /** Likewise, with {@code channel} naming the antenna. */
    public Verdict classify(Samples samples) {
        Require.between("channel", channel, 0, samples.antennas() - 1);
        requireEnough(samples.length());
        Source source = (first, count) -> {
            var iq = new double[2 * count];
            Arrays.setAll(
                    iq,
                    at -> at % 2 == 0
                            ? samples.i((int) first + at / 2, channel)
                            : samples.q((int) first + at / 2, channel));
            return new Iq(iq);
        };
        var tests = new BurstTests(false, samplesPerSymbol, carrierOffset);
        return named(surveyed(source, samples.length(), tests, Progress.NONE), source);
    }

    private Verdict named(List<Burst> bursts, Source source) {
        if (network.filter(trained ->
                        trained.learntFromFile() && trained.resemblance(0).isEmpty())
                .isPresent()) {
            Host.current()
                    .note("These weights are of version 2, and give one of their names to any signal."
                            + " Train them again to have signals unlike their dataset called unknown.");
        }
        return new Verdict(
                network.map(NetworkNaming::new)
                        .map(naming -> bursts.stream()
                                .map(burst -> naming.name(burst, source))
                                .toList())
                        .orElse(bursts),
                channel);
    }

    private void requireEnough(long samples) {
        Require.between("skip", (double) skip, 0, (double) samples);
        double needed = Math.ceil(BurstTests.LEAST_SAMPLES * samplesPerSymbol.orElse(1.0));
        if (samples - skip < needed) {
            throw new BadInputException("there are " + (samples - skip) + " samples; " + BurstTests.LEAST_SAMPLES
                    + " symbols, the fewest that can be classified, take " + Require.plain(needed));
        }
    }

    private List<Burst> annotated(IqRecording recording, Source source, BurstTests tests, Progress bar) {
        List<Burst> bursts = new ArrayList<>();
        for (Annotation note : recording.annotations()) {
            long first = Math.max(skip, note.firstSample());
            long count = Math.min(recording.samples(), note.firstSample() + note.samples()) - first;
            if (count > 0) {
                bar.report((double) first / recording.samples());
                var survey = new BurstSurvey(source.read(first, (int) Math.min(count, BurstTests.MOST_SAMPLES)), tests);
                bursts.add(new Burst(first, count, survey.annotated(band(recording, note))));
            }
        }
        bursts.sort(Comparator.comparingLong(Burst::firstSample));
        return bursts;
    }

    /** The annotation's edges with some room, where the recording says enough to place them. */
    private static Optional<Passband> band(IqRecording recording, Annotation note) {
        double centreHz = recording.captures().stream()
                .filter(capture -> capture.firstSample() <= note.firstSample())
                .reduce((earlier, later) -> later)
                .map(capture -> capture.centreHz().orElse(0))
                .orElse(0.0);
        double rateHz = recording.sampleRateHz().orElse(Double.NaN);
        double low = (note.lowHz().orElse(Double.NaN) - centreHz) / rateHz;
        double high = (note.highHz().orElse(Double.NaN) - centreHz) / rateHz;
        return low >= -0.5 && high <= 0.5 && low < high && high - low < 0.9
                ? Optional.of(new Passband(low, high))
                : Optional.empty();
    }

    private List<Burst> surveyed(Source source, long samples, BurstTests tests, Progress bar) {
        List<Burst> bursts = new ArrayList<>();
        for (long first = skip; first < samples; ) {
            bar.report((double) first / samples);
            // The last window takes the rest, so that none is too short to show its noise.
            int count = (int) (samples - first < 1.5 * WINDOW_SAMPLES ? samples - first : WINDOW_SAMPLES);
            int done = count;
            for (BurstSurvey.Found found : new BurstSurvey(source.read(first, count), tests).bursts()) {
                if (first + count < samples && found.from() > count / 2 && found.to() > 0.95 * count) {
                    // It may be cut, so the next window starts a little before it.
                    done = (int) Math.max(end(bursts) - first, found.from() - count / 64);
                    break;
                }
                add(bursts, new Burst(first + found.from(), found.to() - found.from(), found.finding()));
            }
            first += done;
        }
        return bursts;
    }

    private static long end(List<Burst> bursts) {
        return bursts.isEmpty()
                ? 0
                : bursts.get(bursts.size() - 1).firstSample()
                        + bursts.get(bursts.size() - 1).samples();
    }

    /** A signal that goes on from one window into the next stays one burst. */
    private static void add(List<Burst> bursts, Burst next) {
        int last = bursts.size() - 1;
        if (last >= 0
                && end(bursts) == next.firstSample()
                && bursts.get(last).modulation().equals(next.modulation())) {
            bursts.set(last, bursts.get(last).until(next.firstSample() + next.samples()));
        } else {
            bursts.add(next);
        }
    }
}
