package fallow.modulation.dataset;

import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.input.FileSort;
import fallow.input.Require;
import fallow.measurement.IqRecording;
import fallow.measurement.array.StoredArray;
import fallow.modulation.signal.Iq;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.commons.rng.sampling.ArraySampler;
import org.jspecify.annotations.Nullable;

/** A file of labelled blocks of one length. The labels are in memory and the samples stay on disk. */
public final class BlockFile {
    static final int MOST_BLOCKS = 50_000_000;
    private static final int MOST_CLASSES = 1000;
    private static final int USUAL_BLOCK_SAMPLES = 128;
    /** Blocks that differ by less than one part in so many are copies. */
    private static final int DIGEST_STEPS = 250;

    private record Version(Path file, long bytes, FileTime changed, Optional<Integer> blockSamples) {}

    /** Every run of a sweep asks for the same file, which may take long to unpack. */
    private static Map.@Nullable Entry<Version, BlockFile> latest;

    private final List<String> classes;
    private final int[] labels;
    private final int[] groups;
    private final double[] snrsDb;
    private final int samples;
    private final OptionalDouble sampleRateHz;
    private final IntFunction<Iq> reader;
    /** Each is 0 until it is first asked for. */
    private final AtomicLongArray digests;

    /** Blocks of one {@code group} are neighbours, have one label, and stay on one side of a split. */
    BlockFile(
            int count,
            int samples,
            IntFunction<String> label,
            IntUnaryOperator group,
            double[] snrsDb,
            OptionalDouble sampleRateHz,
            IntFunction<Iq> reader) {
        Map<String, Integer> seen = new LinkedHashMap<>();
        labels = new int[count];
        for (int block = 0; block < count; block++) {
            labels[block] = seen.computeIfAbsent(label.apply(block), name -> seen.size());
            if (seen.size() > MOST_CLASSES || seen.containsKey("")) {
                throw new BadInputException(
                        seen.containsKey("")
                                ? "block " + block + " has an empty name for its class"
                                : "it has more than " + MOST_CLASSES + " classes");
            }
        }
        Require.between("the number of classes", seen.size(), 2, MOST_CLASSES);
        classes = seen.keySet().stream()
                .sorted(Comparator.<String>comparingDouble(name -> NumberUtils.toDouble(name, Double.MAX_VALUE))
                        .thenComparing(name -> name))
                .toList();
        int[] places = seen.keySet().stream().mapToInt(classes::indexOf).toArray();
        Arrays.setAll(labels, block -> places[labels[block]]);
        groups = IntStream.range(0, count).map(group).toArray();
        this.samples = Require.between("the number of samples in a block", samples, 8, 16_384);
        this.snrsDb = snrsDb;
        this.sampleRateHz = sampleRateHz;
        this.reader = reader;
        digests = new AtomicLongArray(count);
    }

    /** Opens .npz, .mat, HDF5 or annotated SigMF, told by content. Only SigMF takes a length to cut blocks to. */
    public static synchronized BlockFile open(Path file, Optional<Integer> blockSamples) {
        try {
            var version =
                    new Version(file.toAbsolutePath(), Files.size(file), Files.getLastModifiedTime(file), blockSamples);
            if (latest == null || !latest.getKey().equals(version)) {
                latest = Map.entry(version, read(file, blockSamples));
            }
            return latest.getValue();
        } catch (ClosedByInterruptException interrupt) {
            throw new CancellationException("interrupted");
        } catch (IOException fault) {
            throw FileAccess.failure(file, fault);
        }
    }

    private static BlockFile read(Path file, Optional<Integer> blockSamples) throws IOException {
        String name = file.toString().toLowerCase(Locale.ROOT);
        Optional<IqRecording> recording =
                name.matches(".*\\.sigmf(-meta|-data)?") ? Optional.of(IqRecording.open(file)) : Optional.empty();
        try {
            if (recording.isPresent()) {
                return AnnotatedBlocks.of(recording.get(), blockSamples.orElse(USUAL_BLOCK_SAMPLES));
            } else if (FileSort.byHeader(file).equals(Optional.of(FileSort.PICKLE))) {
                throw Conversions.ofPickle(file);
            } else if (blockSamples.isPresent()) {
                throw new BadInputException("blockSamples is for SigMF; this file's blocks are cut already");
            }
            return ArrayBlocks.of(file, StoredArray.allIn(file));
        } catch (BadInputException fault) {
            throw fault.within(file);
        }
    }

    /** Numbers by size, and then names in alphabetical order. */
    public List<String> classes() {
        return classes;
    }

    public int blocks() {
        return labels.length;
    }

    public int samples() {
        return samples;
    }

    public OptionalDouble sampleRateHz() {
        return sampleRateHz;
    }

    /** Its place in {@link #classes}. */
    public int label(int block) {
        return labels[block];
    }

    /** NaN if the file does not say. */
    public double snrDb(int block) {
        return snrsDb[block];
    }

    public Iq block(int index) {
        Iq block = reader.apply(index);
        if (!Double.isFinite(block.meanPower())) {
            throw new BadInputException("block " + index + " of the dataset has a sample that is NaN or infinite");
        }
        return block;
    }

    /**
     * Tells a block by its samples. They are scaled and rounded first, so that it is the same after a change of level,
     * or from doubles to floats.
     */
    public long digest(int block) {
        if (digests.get(block) == 0) {
            Progress.stopIfInterrupted();
            double[] iq = block(block).atUnitPower().iq;
            var rounded = new byte[iq.length];
            for (int at = 0; at < iq.length; at++) {
                rounded[at] = (byte) Math.round(DIGEST_STEPS * iq[at]);
            }
            digests.set(block, MurmurHash3.hash128x64(rounded)[0]);
        }
        return digests.get(block);
    }

    /** What version 2 of a weights file knows of its dataset. */
    public String fingerprint() {
        return DigestUtils.sha256Hex(classes.size() + " "
                        + DoubleStream.of(reader.apply(0).first(8).iq)
                                .mapToObj(part -> (float) part)
                                .toList())
                .substring(0, 16);
    }

    /** The blocks to train on: that share of each class's groups. A larger share with the same seed holds a smaller. */
    public BitSet trainingBlocks(double share, long seed) {
        var chosen = new BitSet();
        int[] starts = IntStream.range(0, blocks())
                .filter(block -> block == 0 || groups[block] != groups[block - 1])
                .toArray();
        for (int label = 0; label < classes.size(); label++) {
            int wanted = label;
            int[] own = IntStream.of(starts)
                    .filter(block -> labels[block] == wanted)
                    .toArray();
            if (own.length < 2) {
                throw new BadInputException("the class " + classes.get(label)
                        + " has only one block or annotation; it needs one to train on and one to score");
            }
            shuffle(own, RunContext.of(seed).random("split", label));
            own = evenInSnr(own);
            for (int index = 0;
                    index < Math.max(1, Math.min(own.length - 1, Math.round(share * own.length)));
                    index++) {
                for (int block = own[index]; block < blocks() && groups[block] == groups[own[index]]; block++) {
                    chosen.set(block);
                }
            }
        }
        return chosen;
    }

    /** In an order of which any start has the same share of each SNR. */
    private int[] evenInSnr(int[] blocks) {
        Map<Long, Integer> counts = new HashMap<>();
        var ranks = new int[blocks.length];
        for (int at = 0; at < blocks.length; at++) {
            ranks[at] = counts.merge(Math.round(snrsDb[blocks[at]]), 1, Integer::sum);
        }
        var places = new double[blocks.length];
        Arrays.setAll(places, at -> (ranks[at] - 0.5) / counts.getOrDefault(Math.round(snrsDb[blocks[at]]), 1));
        return IntStream.range(0, blocks.length)
                .boxed()
                .sorted(Comparator.comparingDouble(at -> places[at]))
                .mapToInt(at -> blocks[at])
                .toArray();
    }

    public static void shuffle(int[] values, RandomGenerator random) {
        ArraySampler.shuffle(random::nextLong, values);
    }
}
