package fallow.modulation;

import fallow.experiment.Host;
import fallow.experiment.Progress;
import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.measurement.Format;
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
import java.util.function.LongConsumer;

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

    /** Takes annotated stretches as bursts, and looks for more between them. Samples that are not finite count as 0. */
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
        var tests =
                new BurstTests(!recording.complex(), recording.format() == Format.WAV, samplesPerSymbol, carrierOffset);
        try (Progress bar = Host.current().progress("Classifying")) {
            List<Burst> annotated = annotated(recording, source, tests, bar);
            List<Burst> bursts = new ArrayList<>(annotated);
            long reached = skip;
            for (int next = 0; next <= annotated.size(); next++) {
                long end = next < annotated.size() ? annotated.get(next).firstSample() : recording.samples();
                surveyed(source, reached, end, tests, sample -> bar.report((double) sample / recording.samples()))
                        .stream()
                        .filter(found -> annotated.stream().noneMatch(known -> continues(found, known)))
                        .forEach(bursts::add);
                reached = next < annotated.size()
                        ? Math.max(reached, annotated.get(next).endSample())
                        : end;
            }
            bursts.sort(Comparator.comparingLong(Burst::firstSample));
            return named(bursts.stream().map(burst -> burst.in(recording)).toList(), source);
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
        var tests = new BurstTests(false, false, samplesPerSymbol, carrierOffset);
        return named(surveyed(source, skip, samples.length(), tests, sample -> Progress.stopIfInterrupted()), source);
    }

    /** Whether it is the noise beside an annotated burst, or the part of it that the annotation left out. */
    private static boolean continues(Burst found, Burst annotated) {
        return (found.firstSample() == annotated.endSample() || found.endSample() == annotated.firstSample())
                && (!found.named() || found.modulation().equals(annotated.modulation()));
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
        int least = Math.min(
                BurstTests.LEAST_SAMPLES,
                network.map(TrainedNetwork::blockSamples).orElse(Integer.MAX_VALUE));
        double needed = Math.ceil(least * samplesPerSymbol.orElse(1.0));
        if (samples - skip < needed) {
            throw new BadInputException("there are " + (samples - skip) + " samples; " + least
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
        Burst.Tuning tuning = Burst.Tuning.of(recording, note.firstSample());
        double low = (note.lowHz().orElse(Double.NaN) - tuning.centreHz()) / tuning.rateHz();
        double high = (note.highHz().orElse(Double.NaN) - tuning.centreHz()) / tuning.rateHz();
        return low >= -0.5 && high <= 0.5 && low < high && high - low < 0.9
                ? Optional.of(new Passband(low, high))
                : Optional.empty();
    }

    private static List<Burst> surveyed(Source source, long from, long to, BurstTests tests, LongConsumer reached) {
        List<Burst> bursts = new ArrayList<>();
        for (long first = from; first < to; ) {
            reached.accept(first);
            // The last window takes the rest, so that none is too short to show its noise.
            int count = (int) (to - first < 1.5 * WINDOW_SAMPLES ? to - first : WINDOW_SAMPLES);
            int done = count;
            for (BurstSurvey.Found found : new BurstSurvey(source.read(first, count), tests).bursts()) {
                if (first + count < to && found.from() > count / 2 && found.to() > 0.95 * count) {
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
        return bursts.isEmpty() ? 0 : bursts.get(bursts.size() - 1).endSample();
    }

    /** A signal that goes on from one window into the next stays one burst. */
    private static void add(List<Burst> bursts, Burst next) {
        int last = bursts.size() - 1;
        if (last >= 0
                && end(bursts) == next.firstSample()
                && bursts.get(last).modulation().equals(next.modulation())) {
            bursts.set(last, bursts.get(last).until(next.endSample()));
        } else {
            bursts.add(next);
        }
    }
}
