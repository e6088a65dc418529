package fallow.modulation;

import static fallow.modulation.Classifiers.cnn;
import static fallow.modulation.Classifiers.cumulants;
import static fallow.modulation.Classifiers.lstm;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.node.ObjectNode;
import fallow.experiment.Experiment;
import fallow.experiment.Scenarios;
import fallow.input.BadInputException;
import fallow.input.Json;
import fallow.modulation.dataset.Npz;
import fallow.modulation.neural.Training;
import fallow.modulation.signal.Iq;
import fallow.modulation.signal.Waveforms;
import fallow.radio.NoiseLaw;
import io.jhdf.HdfFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LabelledSetTest {
    private static final Path SAMPLES =
            Path.of(System.getProperty("fallow.home"), "lib/signals/src/test/resources/datasets");

    @TempDir
    Path folder;

    private final SplittableRandom random = new SplittableRandom(1);

    /** A tone, whose direction of turning is its class. */
    private Iq tone(int label, int samples) {
        return Waveforms.frequencyModulated(
                        random.doubles(samples, 0.5, 1.5).toArray(), new double[] {-0.1, 0.1, 0.3}[label])
                .turned(random.nextDouble(7), 0);
    }

    private LabelledSet tones() {
        List<String> labels = IntStream.range(0, 150)
                .mapToObj(block -> List.of("down", "sent", "Sent").get(block % 3))
                .toList();
        Npz.write(
                folder.resolve("tones.npz"),
                16,
                block -> tone(block % 3, 16),
                labels,
                IntStream.range(0, 150).mapToObj(block -> block / 75 * 10).toList());
        return LabelledSet.of(folder.resolve("tones.npz"));
    }

    /** NumPy and h5py wrote these; the folder's make.py says how. Sample n of block b is (b + n/8) − j·(b + 1). */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "rows.npz",
                "pairs-fortran.npz",
                "complex.npz",
                "half.npz",
                "radioml.hdf5",
                "chunked.h5",
                "fletcher.h5",
                "first-7.3.mat",
                "last-7.3.mat",
                "cells.mat",
                "letters.mat"
            })
    void everyLayoutGivesTheSameBlocks(String name) {
        LabelledSet set = LabelledSet.of(SAMPLES.resolve(name));
        assertThat(set.classes()).isIn(List.of("0", "1", "2"), List.of("a", "b", "ç"));
        for (int block = 0; block < 6; block++) {
            assertThat(set.label(block)).isEqualTo(set.classes().get(2 - block % 3));
            assertThat(set.file().snrDb(block)).isEqualTo(2 * block - 4);
            assertThat(set.block(block).length()).isEqualTo(8);
            for (int n = 0; n < 8; n++) {
                assertThat(List.of(set.block(block).i(n, 0), set.block(block).q(n, 0)))
                        .containsExactly(block + n / 8.0, -1.0 - block);
            }
        }
    }

    @Test
    void networksLearnAnyClassesAndServeTheRecogniser() {
        LabelledSet set = tones();
        for (Neural design : List.of(lstm(), cnn())) {
            TrainedNetwork trained = design.hidden(8)
                    .batch(16)
                    .learningRate(0.02)
                    .trainingBlocks(1600)
                    .train(set, 1);
            Path file = folder.resolve("weights.json");
            trained.save(file);
            Score score = design.weights(file).score(set, 7);
            assertThat(score.accuracy()).isGreaterThan(0.95);
            assertThat(score.confusion().columnCount()).isEqualTo(4);
            assertThat(score.bySnr().intColumn("blocks").sum()).isEqualTo(45);
            assertThat(Experiment.on(set)
                            .seeds(1)
                            .vary("snrDb", 0, 10)
                            .run(trained)
                            .csv())
                    .hasLineCount(3);
            Recogniser recogniser = Recogniser.blind().network(TrainedNetwork.load(file));
            assertThat(recogniser.classify(new Samples(tone(2, 3000))).answer()).isEqualTo("Sent");
            assertThat(recogniser
                            .classify(Samples.of(NoiseLaw.gaussian(1).draw(3000, 1, random)))
                            .answer())
                    .isEqualTo("unknown");
            Iq chirp = Waveforms.frequencyModulated(
                    IntStream.range(0, 3000)
                            .mapToDouble(n -> n % 16 / 16.0 - 0.5)
                            .toArray(),
                    1);
            for (Iq other : List.of(
                    chirp,
                    Waveforms.symbols(Modulation.QPSK.constellation(), 3000, random),
                    tone(2, 3000).turned(0, 1))) {
                assertThat(recogniser.classify(new Samples(other)).answer()).isEqualTo("unknown");
            }
            assertThatThrownBy(() -> trained.save(set.dataset().file())).hasMessageContaining("may not replace");
            assertThatThrownBy(() -> trained.score(set.splitSeed(2), 1))
                    .hasMessageContaining("blocks that they have seen");
            assertThatThrownBy(() -> trained.score(set.trainShare(0.5), 1))
                    .hasMessageContaining("blocks that they have seen");
            assertThatThrownBy(() -> trained.score(set.classes(List.of("a", "b", "c")), 1))
                    .hasMessageContaining("unknown class");
            assertThatThrownBy(() -> trained.score(Transmission.singleAntenna(), 1))
                    .hasMessageContaining("trained on a dataset");
        }
    }

    /** Block b of a file has the samples that the seed {@code seeds[b]} gives, at a level of the file's own. */
    private LabelledSet noise(String name, double power, int... seeds) {
        Npz.write(
                folder.resolve(name),
                16,
                block -> new Iq(NoiseLaw.gaussian(power).draw(16, 1, new SplittableRandom(seeds[block]))),
                IntStream.of(seeds).mapToObj(seed -> "class " + seed % 2).toList(),
                IntStream.of(seeds).mapToObj(seed -> 0).toList());
        return LabelledSet.of(folder.resolve(name));
    }

    @Test
    void weightsOfEveryVersionAreNeverScoredOnBlocksThatTheyHaveSeen() {
        LabelledSet own = noise("own.npz", 1, IntStream.range(0, 60).toArray());
        TrainedNetwork trained = lstm().hidden(2).trainingBlocks(64).train(own, 3);
        Path file = folder.resolve("weights.json");
        trained.save(file);
        var tree = (ObjectNode) Json.read(file);
        tree.put("version", 2).withObjectProperty("dataset").remove(List.of("seenBlocks", "examples"));
        Json.write(file, tree);
        TrainedNetwork older = TrainedNetwork.load(file);
        assertThat(older.score(own, 1).accuracy())
                .isEqualTo(trained.score(own, 1).accuracy());
        assertThatThrownBy(() -> older.score(own.splitSeed(2), 1)).hasMessageContaining("blocks that they have seen");
        for (LabelledSet other : List.of(
                noise("grown.npz", 1, IntStream.range(0, 64).toArray()),
                noise("shrunk.npz", 1, IntStream.range(0, 50).toArray()),
                noise(
                        "reversed-and-louder.npz",
                        9,
                        IntStream.range(0, 60).map(block -> 59 - block).toArray()))) {
            for (TrainedNetwork network : List.of(trained, older)) {
                assertThatThrownBy(() -> network.score(other, 1)).hasMessageContaining("blocks that they have seen");
            }
        }
        assertThat(trained.score(noise("new.npz", 1, IntStream.range(60, 120).toArray()), 1)
                        .bySnr()
                        .intColumn("blocks")
                        .sum())
                .isEqualTo(18);
    }

    @Test
    void copiesOfTrainingBlocksAreNotScored() {
        LabelledSet twice = noise(
                "twice.npz",
                1,
                IntStream.range(0, 200).map(block -> block % 100).toArray());
        assertThat(IntStream.of(twice.testBlocks()).map(block -> block % 100))
                .isNotEmpty()
                .doesNotContainAnyElementsOf(IntStream.of(twice.trainingBlocks())
                        .mapToObj(block -> block % 100)
                        .toList());
    }

    /** The formats that have a checksum, and where some of X lies in each file. */
    @ParameterizedTest
    @CsvSource({"rows.npz, 300, CRC", "fletcher.h5, 4545, Fletcher", "cells.mat, 200, damaged"})
    void oneWrongBitOrAMissingEndIsRefused(String name, int at, String cause) throws IOException {
        byte[] bytes = Files.readAllBytes(SAMPLES.resolve(name));
        Path cut = Files.write(folder.resolve("cut-" + name), Arrays.copyOf(bytes, bytes.length - 3));
        assertThatThrownBy(() -> LabelledSet.of(cut).classes()).hasMessageContaining("cut short");
        bytes[at] ^= 1;
        Path flipped = Files.write(folder.resolve(name), bytes);
        assertThatThrownBy(() -> LabelledSet.of(flipped).classes()).hasMessageContaining(cause);
    }

    @Test
    void noTestBlockIsTrainedOnAndEachClassIsSplitAlike() {
        LabelledSet set = tones();
        var examples = Examples.of(set, new Training(1, 1, 1, 0.1, false, 0, 10), block -> {});
        Set<Double> seen = Stream.generate(() -> examples.apply(random).input().i(0, 0))
                .limit(400)
                .collect(Collectors.toSet());
        assertThat(seen).hasSize(105);
        assertThat(IntStream.of(set.testBlocks())
                        .mapToObj(block -> set.block(block).values.atUnitPower().i(0, 0)))
                .hasSize(45)
                .doesNotContainAnyElementsOf(seen);
        assertThat(IntStream.of(set.testBlocks()).filter(block -> block % 3 == 0))
                .hasSize(15);
        assertThat(set.snrDb(10).testBlocks()).hasSizeBetween(21, 24);
        assertThat(set.splitSeed(2).testBlocks()).isNotEqualTo(set.testBlocks());
        assertThat(set.forTuning().testBlocks()).hasSize(3 * (35 - 24));
        assertThat(ArrayUtils.addAll(
                        set.forTuning().trainingBlocks(), set.forTuning().testBlocks()))
                .containsExactlyInAnyOrder(set.trainingBlocks());
    }

    @Test
    void cumulantsLearnWhatTheyCanSee() throws IOException {
        SyntheticSignals.labelledSet(folder.resolve("set.npz"), 30, 1);
        Path file = Files.writeString(
                folder.resolve("set.json"), "{\"kind\": \"modulation\", \"dataset\": {\"file\": \"set.npz\"}}");
        LabelledSet set = Scenarios.load(file, LabelledSet.class);
        set.save(folder.resolve("copy.json"));
        assertThat(Scenarios.load(folder.resolve("copy.json"))).isEqualTo(set);
        assertThat(cumulants().score(set.snrDb(18), 1).accuracy()).isGreaterThan(0.6);
        assertThat(cumulants().score(set.snrDb(-10), 1).accuracy()).isCloseTo(0.25, within(0.2));
        assertThatThrownBy(() -> cumulants().score(set.snrDb(3), 1)).hasMessageContaining("one of [-10, -6");
        assertThatThrownBy(() -> Classifiers.bound().score(set, 1)).hasMessageContaining("lstm, cnn and cumulants can");
    }

    @Test
    void annotationsStayWholeAndSharedSamplesAreLeftOut() throws IOException {
        ByteBuffer ramp = ByteBuffer.allocate(8 * 1000).order(ByteOrder.LITTLE_ENDIAN);
        IntStream.range(0, 1000).forEach(n -> ramp.putFloat(n).putFloat(0));
        Files.write(folder.resolve("r.sigmf-data"), ramp.array());
        String notes = Stream.of("0 100 a", "50 100 a", "200 100 b", "400 300 a", "500 100 b", "800 100 b", "900 50 ")
                .map(note -> "{\"core:sample_start\": %s, \"core:sample_count\": %s, \"core:label\": \"%s\"}"
                        .formatted((Object[]) note.split(" ", -1)))
                .collect(Collectors.joining(","));
        Path meta = Files.writeString(
                folder.resolve("r.sigmf-meta"),
                "{\"global\": {\"core:datatype\": \"cf32_le\"}, \"annotations\": [" + notes + "]}");
        for (int seed = 0; seed < 4; seed++) {
            LabelledSet set = LabelledSet.of(meta).blockSamples(50).splitSeed(seed);
            Function<int[], List<Integer>> starts = blocks -> IntStream.of(blocks)
                    .mapToObj(block -> (int) set.block(block).i(0, 0))
                    .toList();
            List<Integer> training = starts.apply(set.trainingBlocks());
            List<Integer> test = starts.apply(set.testBlocks());
            assertThat(Stream.concat(training.stream(), test.stream()))
                    .containsExactlyInAnyOrder(0, 50, 100, 200, 250, 400, 450, 600, 650, 800, 850);
            for (List<Integer> together :
                    List.of(List.of(0, 50, 100), List.of(400, 450, 600, 650), List.of(800, 850))) {
                assertThat(training.containsAll(together) || test.containsAll(together))
                        .isTrue();
            }
        }
        assertThatThrownBy(() -> LabelledSet.of(meta).classes()).hasMessageContaining("lower blockSamples");
        Files.write(folder.resolve("r.sigmf-data"), Arrays.copyOf(ramp.array(), 8 * 850));
        assertThatThrownBy(() -> LabelledSet.of(meta).blockSamples(10).classes())
                .hasMessageContaining("end before 2 of its annotations");
    }

    @Test
    void faultyFilesAreRefusedByCause() throws IOException {
        Path file = folder.resolve("bad");
        for (String pickle : List.of("\u0080\4\u0095" + "\0".repeat(8), "(dp1\n(S'QPSK'")) {
            Files.writeString(file, pickle, StandardCharsets.ISO_8859_1);
            assertThatThrownBy(() -> LabelledSet.of(file).classes()).hasMessageContainingAll("pickle.load", "np.savez");
        }
        try (var zip = new ZipOutputStream(Files.newOutputStream(file))) {
            zip.putNextEntry(new ZipEntry("data.npy"));
        }
        assertThatThrownBy(() -> LabelledSet.of(file).classes()).hasMessageContainingAll("it has [data]", "np.savez");
        Files.delete(file);
        try (var hdf = HdfFile.write(file)) {
            hdf.putDataset("X", new float[4][3][8]);
            hdf.putDataset("Y", new int[4]);
        }
        assertThatThrownBy(() -> LabelledSet.of(file).classes()).hasMessageContaining("X (4 × 3 × 8) must be");
        assertThatThrownBy(() -> LabelledSet.of(SAMPLES.resolve("groups.h5")).classes())
                .hasMessageContainingAll("in groups", "h5py.File", "np.savez");
        assertThatThrownBy(() -> LabelledSet.of(SAMPLES.resolve("signal.mat")).classes())
                .hasMessageContainingAll("it has [t (20), x (20), Fs]", "MATLAB", "-v7.3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rows.npz",
                "complex.npz",
                "radioml.hdf5",
                "chunked.h5",
                "last-7.3.mat",
                "cells.mat",
                "letters.mat"
            })
    void aDamagedFileIsReadOrRefusedInWords(String name) throws IOException {
        byte[] whole = Files.readAllBytes(SAMPLES.resolve(name));
        for (int trial = 0; trial < 60; trial++) {
            byte[] bytes = trial % 4 == 0 ? Arrays.copyOf(whole, random.nextInt(1, whole.length)) : whole.clone();
            random.ints(4, 0, bytes.length).forEach(at -> bytes[at] = (byte) random.nextInt());
            LabelledSet set = LabelledSet.of(Files.write(folder.resolve(trial + name), bytes));
            try {
                assertThat(cumulants().score(set, 1).accuracy()).isBetween(0.0, 1.0);
            } catch (BadInputException refusal) {
                assertThat(refusal.getMessage()).doesNotContain("java.");
            }
        }
    }
}
