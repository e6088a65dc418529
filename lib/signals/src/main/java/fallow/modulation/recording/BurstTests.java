package fallow.modulation.recording;

import fallow.experiment.Progress;
import fallow.modulation.signal.Iq;
import fallow.modulation.signal.Moments;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.ejml.data.Complex_F64;

/**
 * Puts one stretch of samples to the tests for ASK, FSK, and PSK or QAM.
 *
 * @param real whether the recording is of real samples, such as a receiver's audio
 * @param stereo whether I and Q are the sides of a WAV file, which may be audio too
 * @param samplesPerSymbol estimated if empty
 * @param carrier in cycles per sample; estimated if empty
 */
public record BurstTests(boolean real, boolean stereo, Optional<Double> samplesPerSymbol, Optional<Double> carrier) {
    public static final int LEAST_SAMPLES = LinearKeying.LEAST_SYMBOLS;
    /** The tests take no more than this from the start of a burst. */
    public static final int MOST_SAMPLES = 1 << 21;

    private static final int FIRST_SAMPLES = 1 << 15;
    /** Lengths in cycles of the signal's width, which are about symbols. Most signals are named from the first. */
    private static final int[] CYCLES_TRIED = {700, 5000};

    private static final int LEAST_CYCLES = 6;
    /** Samples with less than this share of their power off one line are real, whatever the file says. */
    private static final double FLAT = 1e-3;

    /**
     * @param offsetKnown whether the receiver's DC offset is gone already. If not, the mean may be it or the signal's.
     * @param step to whose multiples the samples were rounded, or 0
     */
    Finding test(Iq burst, boolean offsetKnown, Optional<Passband> band, double step) {
        if (burst.length() < LEAST_SAMPLES * samplesPerSymbol.orElse(1.0)) {
            return Finding.nothing("it is too short");
        }
        Iq given = burst.first(MOST_SAMPLES);
        Complex_F64 mean = given.mean();
        Iq centred = given.minus(mean);
        if (!(centred.meanPower() > 1e-12 * given.meanPower())) {
            return Finding.nothing(Finding.SILENT);
        }
        Finding found = Finding.nothing(Finding.NOISE);
        if (samplesPerSymbol.map(rate -> rate == 1).orElseGet(() -> band.isEmpty() && white(centred))) {
            found = centred.first(CYCLES_TRIED[0]).meanPower() < 8 * step * step
                    ? Finding.nothing(Finding.QUIET)
                    : found.or(asSymbols(offsetKnown || !standsOut(mean, given) ? given : centred));
        }
        if (found.name().isEmpty() && samplesPerSymbol.orElse(2.0) > 1) {
            // Audio has no mean that comes and goes with the burst; ASK at zero frequency has.
            double offLine = offsetKnown && standsOut(mean, given) ? 1 : offLine(centred);
            // A receiver's I and Q are alike in power. Audio on one side of a stereo file, or on both, lies on a line.
            boolean audio = real || (stereo && offLine < 0.25);
            boolean flat = audio || offLine < FLAT;
            if (flat) {
                Finding heard = oversampled(centred, true, band);
                // PSK is about as wide as its rate. On a lower carrier it would overlap its own mirror image.
                boolean mirrored = heard.points().length() > 0 && heard.carrier() * heard.samplesPerSymbol() < 0.6;
                found = mirrored
                        ? Finding.nothing("it reaches down to 0 Hz, where PSK and FSK are alike")
                        : found.or(heard);
            }
            // A signal on I alone is at baseband only if it is centred there; a carrier would show twice.
            if (!audio && found.name().isEmpty() && (!flat || atBaseband(centred))) {
                found = found.or(withOffset(given, centred, offsetKnown, band));
            }
        }
        return found.is(Finding.ASK) && given.meanPower() < 2 * step * step ? Finding.nothing(Finding.QUIET) : found;
    }

    /** 0 for samples that lie on one line in the plane of I and Q, and 1 for those that favour none. */
    private static double offLine(Iq samples) {
        return 1 - Moments.of(samples).c20() / samples.meanPower();
    }

    private static boolean standsOut(Complex_F64 mean, Iq samples) {
        return mean.getMagnitude2() * samples.length() > 8 * samples.meanPower();
    }

    /** ASK at zero frequency is BPSK with an offset, so a mean that may be the signal's own is kept at first. */
    private Finding withOffset(Iq given, Iq centred, boolean offsetKnown, Optional<Passband> band) {
        Finding kept = oversampled(given, false, band);
        if (offsetKnown || kept.is(Finding.ASK) || !standsOut(given.mean(), given)) {
            return kept;
        }
        Finding removed = oversampled(centred, false, band);
        boolean large = given.meanPower() > 1.2 * centred.meanPower();
        return large
                        && removed.is("BPSK")
                        && Math.abs(removed.carrier()) * removed.samplesPerSymbol() * removed.symbols() < 1
                ? Finding.nothing("it may be ASK at zero frequency, or BPSK there with a DC offset")
                : removed.or(kept);
    }

    private static boolean atBaseband(Iq flat) {
        Iq start = flat.first(FIRST_SAMPLES);
        return new Spectrum(start, true)
                .occupied()
                .filter(band -> band.low() < 0.15 * band.high())
                .isPresent();
    }

    private static boolean white(Iq samples) {
        Iq start = samples.first(FIRST_SAMPLES);
        double most = start.meanPower() * (0.3 + 2 / Math.sqrt(start.length()));
        return IntStream.rangeClosed(1, 4).allMatch(lag -> start.lagged(lag).getMagnitude() < most);
    }

    private Finding asSymbols(Iq samples) {
        double cycles = carrier.orElse(0.0);
        Iq symbols = withoutGaps(samples.first(FIRST_SAMPLES).turned(0, -2 * Math.PI * cycles));
        if (offLine(symbols) < FLAT && Moments.of(symbols.atUnitPower()).c42() > -0.3) {
            return Finding.nothing(Finding.NOISE);
        }
        Finding found = Finding.nothing("it is too short");
        for (int count : CYCLES_TRIED) {
            if (found.name().isEmpty() && symbols.length() >= LEAST_SAMPLES && found.symbols() < symbols.length()) {
                found = LinearKeying.testSymbols(withQuadratureNoise(symbols.first(count)), cycles);
            }
        }
        return found;
    }

    /** Exact zeros are padding or dropouts. */
    private static Iq withoutGaps(Iq samples) {
        return new Iq(IntStream.range(0, samples.iq.length)
                .filter(at -> samples.power(at / 2) > 0)
                .mapToDouble(at -> samples.iq[at])
                .toArray());
    }

    /** The fits take noise to be circular, so real symbols get as much across their line as they have along it. */
    private static Iq withQuadratureNoise(Iq symbols) {
        if (offLine(symbols) >= FLAT) {
            return symbols;
        }
        double[] iq = symbols.turned(-symbols.harmonicAngle(2) / 2, 0).iq;
        double along = Math.max(
                0,
                symbols.meanPower() - Math.sqrt(Math.max(0, -Moments.of(symbols).c42() / 2)));
        var random = new SplittableRandom(1);
        for (int at = 1; at < iq.length; at += 2) {
            iq[at] = Math.sqrt(along) * random.nextGaussian();
        }
        return new Iq(iq);
    }

    private Finding oversampled(Iq burst, boolean analytic, Optional<Passband> within) {
        Iq start = burst.first(FIRST_SAMPLES);
        var spectrum = new Spectrum(start, analytic).only(within);
        Optional<Passband> occupied = spectrum.occupied();
        // A slow signal, or one that starts with a bare carrier, needs a longer look.
        while (start.length() < burst.length()
                && occupied.map(Passband::width).orElse(0.0) * start.length() < CYCLES_TRIED[0] / 2.0) {
            start = burst.first(8 * start.length());
            spectrum = new Spectrum(start, analytic).only(within);
            occupied = spectrum.occupied();
        }
        List<Passband> bands = new ArrayList<>();
        samplesPerSymbol.ifPresent(rate ->
                carrier.ifPresent(cycles -> bands.add(new Passband(cycles - 0.6 / rate, cycles + 0.6 / rate))));
        occupied.ifPresent(bands::add);
        double widest = occupied.map(Passband::width).orElse(0.0);
        spectrum.strongest().filter(band -> band.width() < 0.6 * widest).ifPresent(bands::add);
        // A strong line, be it shallow ASK's own or a spur, hides how wide the signal is.
        if (spectrum.strongestLineShare() > Carrier.BARE_SHARE) {
            new Spectrum(withoutCarrier(start, analytic), analytic)
                    .only(within)
                    .occupied()
                    .filter(band -> Math.abs(Math.log(band.width() / widest)) > 0.4)
                    .ifPresent(bands::add);
        }
        Finding found = Finding.nothing(bands.isEmpty() ? Finding.NOISE : "it is a bare carrier, or a single pulse");
        for (Passband estimated : bands) {
            Passband band = carrier.map(
                            cycles -> new Passband(cycles - estimated.width() / 2, cycles + estimated.width() / 2))
                    .orElse(estimated);
            int tried = 0;
            for (int cycles : CYCLES_TRIED) {
                int length = (int) Math.min(burst.length(), cycles / band.width());
                if (found.name().isEmpty() && length > 1.3 * tried && length * band.width() >= LEAST_CYCLES) {
                    Progress.stopIfInterrupted();
                    Iq part = burst.first(length);
                    found = found.or(inBand(
                            part,
                            length == start.length() ? spectrum : new Spectrum(part, analytic).only(within),
                            band));
                    tried = length;
                }
            }
        }
        return found;
    }

    /** A real carrier has two lines. */
    private static Iq withoutCarrier(Iq samples, boolean real) {
        double step = 2 * Math.PI * Carrier.line(samples, 0).cycles();
        Iq still = samples.turned(0, -step);
        Iq rest = still.minus(still.mean()).turned(0, step);
        return real ? withoutCarrier(rest, false) : rest;
    }

    private Finding inBand(Iq burst, Spectrum spectrum, Passband band) {
        Baseband wide = spectrum.cut(band, 1.6);
        Baseband narrow = spectrum.cut(band, 0.75);
        List<Supplier<Finding>> tests = List.of(
                () -> AmplitudeKeying.test(wide, burst),
                () -> AmplitudeKeying.test(narrow, burst),
                () -> FrequencyKeying.test(wide.trimmed()),
                () -> FrequencyKeying.test(narrow.trimmed()),
                () -> LinearKeying.test(wide.trimmed(), narrow.trimmed(), samplesPerSymbol));
        Finding found = Finding.nothing("it is none of the modulations that have a name here");
        for (Supplier<Finding> test : tests) {
            found = found.name().isPresent() ? found : found.or(test.get());
        }
        return found;
    }
}
