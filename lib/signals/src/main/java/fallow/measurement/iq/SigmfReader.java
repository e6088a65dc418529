package fallow.measurement.iq;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.experiment.Progress;
import fallow.input.BadInputException;
import fallow.input.Require;
import fallow.measurement.file.Source;
import fallow.measurement.file.Words;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** SigMF 1.2: the core namespace, with the headers and trailers of non-conforming datasets. */
public final class SigmfReader {
    private static final long MAX_INDEX = 1L << 52;

    /** How far a computer's clock and a receiver's may run apart. */
    private static final double CLOCK_ERROR = 1e-4;

    private final SigmfFiles files;
    private final JsonNode root;
    private final JsonNode global;
    private final List<String> notes = new ArrayList<>();
    private int cutAnnotations;

    private SigmfReader(SigmfFiles files) {
        this.files = files;
        this.root = files.root();
        this.global = root.path("global");
    }

    public static Samples open(Path file, Optional<Datatype> given) {
        SigmfFiles files = SigmfFiles.of(file);
        try {
            return new SigmfReader(files).read(given);
        } catch (BadInputException fault) {
            throw fault.within(files.meta());
        }
    }

    private Samples read(Optional<Datatype> given) {
        for (JsonNode extension : global.path("core:extensions")) {
            if (!extension.path("optional").asBoolean(true)) {
                throw new BadInputException(
                        "it requires the extension "
                                + Words.quote(extension.path("name").asText())
                                + ", which Fallow does not know; if that leaves the samples as they are, set its \"optional\" to true");
            }
        }
        Datatype datatype = Datatype.parse(global.path("core:datatype").asText());
        if (!given.orElse(datatype).equals(datatype)) {
            throw new BadInputException("its datatype is " + datatype + ", not " + given.orElseThrow());
        }
        int channels = (int) whole(global, "core:num_channels", 1, 1, SampleFile.MAX_CHANNELS);
        OptionalDouble rate = number(global, "core:sample_rate");
        long frameBytes = (long) datatype.sampleBytes() * channels;
        long sampleBytes = files.size() - whole(global, "core:trailing_bytes", 0, 0, files.size());
        long position = files.position();
        long origin = origin();

        List<Capture> captures = new ArrayList<>();
        var runs = new TreeMap<>(Map.of(0L, position));
        for (JsonNode capture : list("captures")) {
            long first = whole(capture, "core:sample_start", origin, origin + runs.lastKey(), MAX_INDEX) - origin;
            if (first >= sampleBytes / frameBytes) {
                notes.add("The captures from number " + captures.size()
                        + " on start after the last sample, and were left out.");
                break;
            }
            long headerBytes = whole(capture, "core:header_bytes", 0, 0, sampleBytes - first * frameBytes);
            sampleBytes -= headerBytes;
            position += headerBytes;
            runs.put(first, position + first * frameBytes);
            boolean gap = !captures.isEmpty() && isGap(list("captures").get(captures.size() - 1), capture, rate);
            captures.add(new Capture(first, number(capture, "core:frequency"), text(capture, "core:datetime"), gap));
        }
        if (captures.isEmpty()) {
            captures.add(new Capture(0, OptionalDouble.empty(), Optional.empty(), false));
        }
        long frames = SampleFile.framesIn(sampleBytes, datatype, channels, notes::add);
        var data = new SampleFile(files.dataset(), datatype, channels, frames, runs);
        List<Annotation> annotations = annotations(origin, runs.navigableKeySet(), frames);
        text(global, "core:sha512").ifPresent(this::verify);
        return new Samples(
                data,
                Stream.of(files.dataset(), files.meta()).distinct().toList(),
                rate,
                captures,
                annotations,
                cutAnnotations,
                notes);
    }

    /** Whether more samples were taken, or more time passed, from one capture to the next than the dataset holds. */
    private static boolean isGap(JsonNode before, JsonNode after, OptionalDouble rate) {
        long from = whole(before, "core:sample_start", 0, 0, MAX_INDEX);
        long to = whole(after, "core:sample_start", from, 0, MAX_INDEX);
        if (after.hasNonNull("core:global_index")) {
            // The counter may be too large for a double to hold exactly.
            return after.path("core:global_index").asLong()
                            - before.path("core:global_index").asLong(from)
                    != to - from;
        }
        try {
            Instant start = Instant.parse(before.path("core:datetime").asText());
            Instant next = Instant.parse(after.path("core:datetime").asText());
            double passed = (next.getEpochSecond() - start.getEpochSecond()) + (next.getNano() - start.getNano()) / 1e9;
            double roundingSeconds = start.getNano() == 0 && next.getNano() == 0 ? 1 : 1e-3;
            return rate.isPresent()
                    && Math.abs(passed - (to - from) / rate.getAsDouble()) > roundingSeconds + CLOCK_ERROR * passed;
        } catch (DateTimeParseException noTimes) {
            return false;
        }
    }

    /** The index of the dataset's first sample. Indices are absolute, but some writers count from 0 despite an offset. */
    private long origin() {
        long offset = whole(global, "core:offset", 0, 0, MAX_INDEX);
        return whole(list("captures").path(0), "core:sample_start", offset, 0, MAX_INDEX) < offset ? 0 : offset;
    }

    private List<Annotation> annotations(long origin, NavigableSet<Long> captureStarts, long frames) {
        List<Annotation> annotations = new ArrayList<>();
        for (JsonNode entry : list("annotations")) {
            long first = whole(entry, "core:sample_start", origin, 0, MAX_INDEX) - origin;
            long captureEnd = Objects.requireNonNullElse(captureStarts.higher(first), frames);
            long count = whole(entry, "core:sample_count", captureEnd - first, 0, MAX_INDEX);
            cutAnnotations += Math.max(first, first + count) > frames ? 1 : 0;
            new Annotation(
                            first,
                            count,
                            number(entry, "core:freq_lower_edge"),
                            number(entry, "core:freq_upper_edge"),
                            text(entry, "core:label").orElse(""),
                            text(entry, "core:comment").orElse(""))
                    .within(0, frames)
                    .ifPresent(annotations::add);
        }
        int outside = list("annotations").size() - annotations.size();
        if (outside > 0) {
            notes.add(outside + " annotations lie outside the samples and were left out.");
        }
        return annotations;
    }

    private void verify(String expected) {
        Path dataset = files.dataset();
        String found = Source.open(dataset, bytes -> {
            MessageDigest digest = DigestUtils.getSha512Digest();
            var block = ByteBuffer.allocate(1 << 18);
            try (Progress progress = Source.bar("Checking", dataset, files.size())) {
                for (long done = 0; done < files.size(); done += block.limit()) {
                    block.clear().limit((int) Math.min(block.capacity(), files.size() - done));
                    digest.update(Source.fill(bytes, files.position() + done, block));
                    progress.report((double) done / files.size());
                }
            }
            return HexFormat.of().formatHex(digest.digest());
        });
        if (!found.equalsIgnoreCase(expected.strip())) {
            throw new BadInputException("core:sha512 is not the checksum of " + dataset.getFileName()
                    + ", which has been cut or changed; remove the key to read it anyway");
        }
        notes.add("The SHA-512 checksum matches.");
    }

    private JsonNode list(String key) {
        JsonNode list = root.path(key);
        if (root.hasNonNull(key) && !list.isArray()) {
            throw Require.refusal(key, Words.quote(list.toString()), "a list, [...]");
        }
        return list;
    }

    private static Optional<String> text(JsonNode owner, String key) {
        return owner.hasNonNull(key) ? Optional.of(owner.path(key).asText()) : Optional.empty();
    }

    private static OptionalDouble number(JsonNode owner, String key) {
        if (!owner.hasNonNull(key)) {
            return OptionalDouble.empty();
        }
        double value = owner.path(key).asDouble(Double.NaN);
        if (!Double.isFinite(value) || owner.path(key).isBoolean()) {
            throw Require.refusal(key, Words.quote(owner.path(key).asText()), "a number");
        }
        return OptionalDouble.of(value);
    }

    private static long whole(JsonNode owner, String key, long absent, long least, long most) {
        OptionalDouble given = number(owner, key);
        if (given.isPresent() && Require.between(key, given.getAsDouble(), (double) least, (double) most) % 1 != 0) {
            throw Require.refusal(key, given.getAsDouble(), "a whole number");
        }
        return given.isPresent() ? (long) given.getAsDouble() : absent;
    }
}
