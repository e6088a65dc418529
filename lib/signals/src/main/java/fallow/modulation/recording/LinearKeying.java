package fallow.modulation.recording;

import fallow.modulation.signal.Fourier;
import fallow.modulation.signal.Iq;
import fallow.modulation.signal.MatchedFilter;
import fallow.modulation.signal.Moments;
import fallow.radio.Constellation;
import fallow.radio.Decibels;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The test for PSK and QAM: symbols on a clock, which one constellation explains better than any rival does. */
final class LinearKeying {
    static final int LEAST_SYMBOLS = 16;
    private static final int RATES_TRIED = 3;
    private static final int GAIN_NEIGHBOURS = 128;
    /** A real signal's flaws favour some constellation a little at every symbol, which is no evidence. */
    private static final double FLAW_NATS_PER_SYMBOL = 0.008;
    /** Points whose squared distance is this many times the noise need no line to show their clock. */
    private static final double CLEAN_SEPARATION = 24;

    /** In the order of {@link Finding#NAMES}. */
    private static final List<Constellation> CANDIDATES =
            List.of(Constellation.grid(2, 1), Constellation.grid(2, 2), Constellation.psk(8), Constellation.grid(4, 4));

    private record Rival(String name, double logLikelihood) {}

    private record Clocked(MatchedFilter.Sampled sampled, double samplesPerSymbol) {}

    private final Iq symbols;
    private final double flawNats;
    private final Map<Integer, Carrier> carriers = new HashMap<>();
    private double likeliest = Double.NEGATIVE_INFINITY;

    private LinearKeying(Iq given, double flawNatsPerSymbol) {
        flawNats = flawNatsPerSymbol * given.length();
        double most = 4 * given.meanPower();
        var power = new RunningSums(given.length(), n -> Math.min(most, given.power(n)));
        var levelled = new double[given.iq.length];
        Arrays.setAll(
                levelled,
                at -> given.iq[at]
                        / Math.sqrt(
                                power.mean(at / 2 - GAIN_NEIGHBOURS, at / 2 + GAIN_NEIGHBOURS) + Double.MIN_NORMAL));
        symbols = new Iq(levelled);
    }

    /** Of samples that are symbols already, and so have no flaws of our filter or timing. */
    static Finding testSymbols(Iq symbols, double removedCarrier) {
        var whole = new Baseband(symbols, 1, removedCarrier, 1);
        return new LinearKeying(symbols, FLAW_NATS_PER_SYMBOL / 4).judge(whole, 1, Optional.empty(), false);
    }

    /** Of an oversampled signal. The {@code narrow} cut has less noise, and shows the clock better. */
    static Finding test(Baseband signal, Baseband narrow, Optional<Double> samplesPerSymbol) {
        if (Carrier.line(signal.samples(), 0).strength()
                > Carrier.BARE_SHARE * signal.samples().length()) {
            return Finding.nothing("it is a bare carrier, or a single pulse");
        }
        return samplesPerSymbol.map(given -> List.of(given / signal.stride())).orElseGet(() -> periods(narrow)).stream()
                .filter(period -> signal.samples().length() / period >= 1.5 * LEAST_SYMBOLS)
                .flatMap(period -> Stream.of(MatchedFilter.values())
                        .map(filter -> new Clocked(filter.sample(signal.samples(), period), period)))
                // The right clock and filter leave the symbols' sizes most alike.
                .min(Comparator.comparingDouble(
                        clocked -> clocked.sampled.symbols().spread()))
                .map(best -> new LinearKeying(best.sampled.symbols(), FLAW_NATS_PER_SYMBOL)
                        .judge(signal, best.samplesPerSymbol, Optional.of(best.sampled), true))
                .orElse(Finding.nothing("it has no symbol clock"));
    }

    /** The periods of the lines that stand out most in the spectrum of the power. A clear winner comes alone. */
    private static List<Double> periods(Baseband signal) {
        Iq samples = signal.samples();
        double mean = samples.meanPower();
        var powers = new double[samples.iq.length];
        Arrays.setAll(powers, at -> at % 2 == 0 ? Math.min(5 * mean, samples.power(at / 2)) - mean : 0);
        int size = Fourier.size(2 * samples.length());
        double[] spectrum = Fourier.forward(powers, size);
        int low = (int) (0.25 * signal.width() * size);
        int high = (int) (1.7 * signal.width() * size);
        var sums = new RunningSums(size / 2, bin -> Math.sqrt(Fourier.power(spectrum, bin)));
        int reach = Math.max(24, high / 24);
        IntToDoubleFunction prominence = bin -> sums.sum(bin, bin + 1) / sums.mean(bin - reach, bin + reach);
        List<Integer> peaks = IntStream.range(Math.max(2, low), Math.min(high, size / 2 - 1))
                .filter(bin -> sums.sum(bin, bin + 1) > Math.max(sums.sum(bin - 1, bin), sums.sum(bin + 1, bin + 2)))
                .filter(bin -> prominence.applyAsDouble(bin) > 1.8)
                .boxed()
                .sorted(Comparator.comparingDouble(bin -> -prominence.applyAsDouble(bin)))
                .limit(RATES_TRIED)
                .toList();
        return peaks.stream()
                .filter(bin -> prominence.applyAsDouble(bin) > 0.5 * prominence.applyAsDouble(peaks.get(0)))
                .map(bin -> size / Fourier.peak(spectrum, bin))
                .toList();
    }

    private Carrier carrier(Constellation points) {
        return carriers.computeIfAbsent(points.symmetry(), order -> Carrier.of(symbols, order));
    }

    private SymbolFit fit(Constellation points) {
        SymbolFit fit = SymbolFit.of(carrier(points).removedFrom(symbols, 0), points, likeliest);
        likeliest = Math.max(likeliest, fit.logLikelihood());
        return fit;
    }

    private Finding judge(
            Baseband signal, double period, Optional<MatchedFilter.Sampled> sampled, boolean mayEqualise) {
        int count = symbols.length();
        double asNoise = SymbolFit.ofRings(symbols, 0).logLikelihood();
        if (SymbolFit.ofRings(symbols, 1).logLikelihood() < asNoise + 2
                && Math.max(
                                carrier(CANDIDATES.get(0)).strength(),
                                carrier(CANDIDATES.get(1)).strength())
                        < Math.log(count) + 5) {
            return Finding.nothing("no constellation fits clearly better than noise");
        }
        List<SymbolFit> fits = CANDIDATES.stream().map(this::fit).toList();
        List<Integer> ranked = IntStream.range(0, fits.size())
                .boxed()
                .sorted(Comparator.comparingDouble(index -> -fits.get(index).logLikelihood()))
                .toList();
        Constellation points = CANDIDATES.get(ranked.get(0));
        SymbolFit fit = fits.get(ranked.get(0));
        Carrier carrier = carrier(points);
        var checks = new Checks();
        // Some carrier out of all that were tried fits a little by chance.
        double searchNats = Math.log(count);
        beat(checks, fit, new Rival("noise", asNoise + searchNats));
        beat(
                checks,
                fit,
                new Rival(
                        Finding.NAMES.get(ranked.get(1)),
                        fits.get(ranked.get(1)).logLikelihood()));
        if (checks.logOdds() >= Checks.PASSING_LOG_ODDS) {
            rivals(points, fit, searchNats).forEach(rival -> beat(checks, fit, rival));
        }
        Iq steady = fit.points();
        double signalShare = fit.snr() / (1 + fit.snr());
        checks.atMost(
                        likeness(steady, signalShare),
                        (points.size() == 2 ? 0.61 : 0.21) + 1.3 / Math.sqrt(count),
                        "neighbouring symbols are alike, as in a bare carrier")
                .atMost(
                        Carrier.line(symbols, carrier.drift()).strength() / count / signalShare,
                        Carrier.BARE_SHARE + 4.0 / count,
                        "it has a bare carrier")
                .atLeast(fit.shareUsed(), 0.8, "some of the points are hardly used")
                .atMost(fit.outliers(), 0.25, "many symbols are far from every point");
        sampled.ifPresent(looks -> checkWaveform(checks, looks, points, fit));
        var found = new Finding(
                Finding.NAMES.get(ranked.get(0)),
                checks.logOdds(),
                checks.doubt(),
                count,
                period * signal.stride(),
                signal.inRecording(carrier.cycles() / period),
                Decibels.fromLinear(fit.snr()),
                steady,
                new double[0],
                1);
        // BPSK with an echo has four levels, which the diagonal of 16QAM fits.
        int simple = points.size() > 4 && fit.shareUsed() < 0.5 ? 0 : ranked.get(0);
        return found.name().isPresent() || !mayEqualise
                ? found
                : equalised(signal, period, sampled.orElseThrow(), simple, fits.get(simple))
                        .orElse(found);
    }

    /** A receiver's filter or an echo smears each point into several. This tries BPSK or QPSK again without that. */
    private Optional<Finding> equalised(
            Baseband signal, double period, MatchedFilter.Sampled looks, int candidate, SymbolFit fit) {
        Constellation points = CANDIDATES.get(candidate);
        if (points.size() > 4 || symbols.length() < Equaliser.LEAST_SYMBOLS || fit.snr() < 1.5) {
            return Optional.empty();
        }
        Carrier carrier = carrier(points);
        var equaliser = new Equaliser(fit.points(), points);
        var clean = new MatchedFilter.Sampled(
                equaliser.apply(fit.steadied(carrier.removedFrom(looks.symbols(), 0))),
                equaliser.apply(fit.steadied(carrier.removedFrom(looks.between(), 0.5))),
                looks.clock());
        if (!Double.isFinite(clean.symbols().meanPower())) {
            // Symbols that only repeat settle no filter.
            return Optional.empty();
        }
        var tuned = new Baseband(
                signal.samples(), signal.stride(), signal.inRecording(carrier.cycles() / period), signal.width());
        double flawNatsPerSymbol = 2 * FLAW_NATS_PER_SYMBOL + (double) Equaliser.TAPS / symbols.length();
        return Optional.of(new LinearKeying(clean.symbols(), flawNatsPerSymbol)
                        .judge(tuned, period, Optional.of(clean), false))
                .filter(again -> again.is(Finding.NAMES.get(candidate)));
    }

    /** The correlation of near symbols, or of successive steps from one to the next. Data has none, and FM has much. */
    private static double likeness(Iq points, double signalShare) {
        var steps = new double[points.iq.length];
        for (int n = 1; n < points.length(); n++) {
            steps[2 * n] = points.i(n, 0) * points.i(n - 1, 0) + points.q(n, 0) * points.q(n - 1, 0);
            steps[2 * n + 1] = points.q(n, 0) * points.i(n - 1, 0) - points.i(n, 0) * points.q(n - 1, 0);
        }
        double power = points.meanPower();
        double near = Math.max(points.lagged(1).getMagnitude(), points.lagged(2).getMagnitude()) / power;
        return Math.max(near, new Iq(steps).lagged(1).getMagnitude() / (power * power)) / signalShare;
    }

    private void beat(Checks checks, SymbolFit fit, Rival rival) {
        checks.atLeast(
                fit.logLikelihood() - rival.logLikelihood,
                8 + flawNats,
                "no constellation fits clearly better than " + rival.name);
    }

    /** The things that are not named and could pass for this constellation. */
    private List<Rival> rivals(Constellation points, SymbolFit fit, double searchNats) {
        Rival ring = new Rival(
                "a ring, as of FM or 16PSK", SymbolFit.ofRings(symbols, 1).logLikelihood() + searchNats);
        return switch (points.size()) {
            case 2 ->
                List.of(
                        ring,
                        new Rival(
                                "four levels on a line",
                                fit(Constellation.grid(4, 1)).logLikelihood()),
                        new Rival("8QAM", fit(Constellation.grid(4, 2)).logLikelihood()),
                        new Rival(
                                "noise along one axis",
                                unevenNoise(fit.steadied(carrier(points).removedFrom(symbols, 0)))));
            case 8 -> List.of(ring, qamRings(searchNats));
            default ->
                List.of(
                        ring,
                        qamRings(searchNats),
                        new Rival(
                                "two rings, as of APSK",
                                SymbolFit.ofRings(symbols, 0.42, 1.13, 1.13, 1.13)
                                                .logLikelihood()
                                        + searchNats),
                        new Rival("8QAM", fit(Constellation.grid(4, 2)).logLikelihood()),
                        new Rival("denser QAM", fit(Constellation.grid(8, 8)).logLikelihood()));
        };
    }

    /** What 16QAM would be if its carrier had not been found. */
    private Rival qamRings(double searchNats) {
        return new Rival(
                "three rings",
                SymbolFit.ofRings(symbols, Math.sqrt(0.2), 1, 1, Math.sqrt(1.8)).logLikelihood() + searchNats);
    }

    private static double unevenNoise(Iq samples) {
        double power = samples.meanPower();
        double uneven = Moments.of(samples).c20() / power;
        return -samples.length()
                * (1 + Math.log(Math.PI * power) + 0.5 * Math.log(Math.max(1e-3, 1 - uneven * uneven)));
    }

    /** FSK and offset QPSK can land on a constellation once a symbol. What they do in between gives them away. */
    private void checkWaveform(Checks checks, MatchedFilter.Sampled looks, Constellation points, SymbolFit fit) {
        if (points.size() == 2) {
            Iq between = fit.steadied(carrier(points).removedFrom(looks.between(), 0.5));
            Iq at = fit.steadied(carrier(points).removedFrom(looks.symbols(), 0));
            checks.atMost(
                    (dataInQ(at, at) + dataInQ(between, at)) / 2,
                    0.01 + 2.0 / at.length(),
                    "rebuilt as BPSK, it leaves more than noise, as MSK does");
        }
        double nearest = IntStream.range(1, points.size())
                .mapToDouble(k -> Math.hypot(points.i(k) - points.i(0), points.q(k) - points.q(0)))
                .min()
                .orElseThrow();
        double clean = Math.min(
                fit.snr() * nearest * nearest / CLEAN_SEPARATION,
                (looks.between().spread() - looks.symbols().spread()) / 0.04);
        if (points.size() > 4) {
            checks.atLeast(fit.snr() * nearest * nearest, 5.9, "it is too weak to be told from a denser constellation");
        }
        checks.atLeast(Math.max(looks.clock() / 3.8, clean), 1.1, "it has no clear symbol clock");
    }

    /**
     * BPSK with any pulse lies along I, and leaves Q to the noise. This is the share of the power that is in Q and yet
     * follows the symbols nearby. MSK has BPSK's symbols on either of its tones, and turns through Q between them.
     */
    private static double dataInQ(Iq samples, Iq symbols) {
        return IntStream.rangeClosed(-2, 2)
                .mapToDouble(lag -> IntStream.range(2, symbols.length() - 2)
                        .mapToDouble(n -> samples.q(n, 0) * symbols.i(n + lag, 0))
                        .average()
                        .orElseThrow())
                .map(shared -> Math.pow(shared / symbols.meanPower(), 2))
                .sum();
    }
}
