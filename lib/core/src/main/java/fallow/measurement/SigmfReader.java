package fallow.measurement;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.experiment.Progress;
import fallow.input.BadInputException;
import fallow.input.Json;
import fallow.input.Require;
import fallow.measurement.IqRecording.Annotation;
import fallow.measurement.IqRecording.Capture;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FilenameUtils;

/** SigMF 1.2: the core namespace, with the headers and trailers of non-conforming datasets. */
final class SigmfReader {
    static final String DATA = "sigmf-data";
    static final String META = "sigmf-meta";
    private static final long MAX_INDEX = 1L << 52;

    private final JsonNode root;
    private final JsonNode global;
    private final List<String> notes = new ArrayList<>();

    private SigmfReader(JsonNode root) {
        this.root = root;
        this.global = root.path("global");
    }

    static boolean isDataWithMeta(Path file) {
        return isData(file) && Files.exists(sibling(file, META));
    }

    static IqRecording open(Path file, Optional<Datatype> given) {
        Path meta = isData(file) ? sibling(file, META) : file;
        if (!Files.exists(meta)) {
            throw new BadInputException(meta.getFileName() + " is not beside it; without that, name the datatype")
                    .within(file);
        }
        var reader = new SigmfReader(Json.read(meta));
        try {
            return reader.read(meta, given);
        } catch (BadInputException fault) {
            throw fault.within(meta);
        }
    }

    private IqRecording read(Path meta, Optional<Datatype> given) {
        Datatype datatype = Datatype.parse(text(global, "core:datatype")
                .orElseThrow(() -> new BadInputException(
                        "it is JSON, but no SigMF metadata: \"global\" has no \"core:datatype\"")));
        if (!given.orElse(datatype).equals(datatype)) {
            throw new BadInputException("its datatype is " + datatype + ", not " + given.orElseThrow());
        }
        int channels = (int) whole(global, "core:num_channels", 1, 1, SampleFile.MAX_CHANNELS);
        Path dataset = dataset(meta);
        long size = Source.open(dataset, FileChannel::size);

        List<Capture> captures = new ArrayList<>();
        var runs = new TreeMap<Long, Long>();
        runs.put(0L, 0L);
        long headerBytes = 0;
        long frameBytes = (long) datatype.sampleBytes() * channels;
        long origin = origin();
        for (JsonNode capture : list("captures")) {
            long least =
                    captures.isEmpty() ? 0 : captures.get(captures.size() - 1).firstSample();
            long first =
                    whole(capture, "core:sample_start", origin, origin + least, origin + size / frameBytes) - origin;
            headerBytes += whole(capture, "core:header_bytes", 0, 0, size - headerBytes);
            runs.put(first, first * frameBytes + headerBytes);
            captures.add(new Capture(first, number(capture, "core:frequency"), text(capture, "core:datetime")));
        }
        if (captures.isEmpty()) {
            captures.add(new Capture(0, OptionalDouble.empty(), Optional.empty()));
        }
        long sampleBytes = size - headerBytes - whole(global, "core:trailing_bytes", 0, 0, size - headerBytes);
        long frames = SampleFile.framesIn(sampleBytes, datatype, channels, notes::add);
        if (runs.lastKey() > frames) {
            throw new BadInputException("a capture starts at sample " + runs.lastKey() + " of " + frames);
        }
        var data = new SampleFile(dataset, datatype, channels, frames, runs);
        List<Annotation> annotations = annotations(origin, runs.navigableKeySet(), frames);
        OptionalDouble rate = number(global, "core:sample_rate");
        text(global, "core:sha512").ifPresent(hash -> verify(dataset, hash));
        return new IqRecording(Format.SIGMF, data, Optional.of(meta), rate, captures, annotations, notes);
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
            long end = Math.min(frames, first + whole(entry, "core:sample_count", captureEnd - first, 0, MAX_INDEX));
            if (first < frames && end >= 0) {
                annotations.add(new Annotation(
                        Math.max(0, first),
                        end - Math.max(0, first),
                        number(entry, "core:freq_lower_edge"),
                        number(entry, "core:freq_upper_edge"),
                        text(entry, "core:label").orElse(""),
                        text(entry, "core:comment").orElse("")));
            }
        }
        int outside = list("annotations").size() - annotations.size();
        if (outside > 0) {
            notes.add(outside + " annotations lie outside the samples and were left out.");
        }
        return annotations;
    }

    private Path dataset(Path meta) {
        Optional<String> name = text(global, "core:dataset");
        // A name with a folder in it would let a downloaded file point anywhere on the user's disk.
        if (name.isPresent() && !name.get().matches("[^/\\\\:\\p{Cc}]+")) {
            throw Require.refusal("core:dataset", Cells.quote(name.get()), "the name of a file in the same folder");
        }
        Path dataset = name.map(meta::resolveSibling).orElseGet(() -> sibling(meta, DATA));
        if (!Files.exists(dataset)) {
            throw new BadInputException("its samples, " + dataset.getFileName() + ", are not beside it");
        }
        return dataset;
    }

    private void verify(Path dataset, String expected) {
        String found = Source.open(dataset, bytes -> {
            MessageDigest digest = DigestUtils.getSha512Digest();
            try (Progress progress = Source.bar("Checking", dataset, bytes.size())) {
                for (var block = ByteBuffer.allocate(1 << 18); bytes.read(block.clear()) >= 0; ) {
                    digest.update(block.flip());
                    progress.report((double) bytes.position() / bytes.size());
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
            throw Require.refusal(key, Cells.quote(list.toString()), "a list, [...]");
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
            throw Require.refusal(key, Cells.quote(owner.path(key).asText()), "a number");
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

    private static boolean isData(Path file) {
        return FilenameUtils.getExtension(file.toString()).equalsIgnoreCase(DATA);
    }

    private static Path sibling(Path file, String extension) {
        String stem = FilenameUtils.removeExtension(String.valueOf(file.getFileName())) + ".";
        Path capitals = file.resolveSibling(stem + extension.toUpperCase(Locale.ROOT));
        return Files.exists(capitals) ? capitals : file.resolveSibling(stem + extension);
    }
}
