package fallow.modulation;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.input.BadInputException;
import fallow.input.Floats;
import fallow.input.Json;
import fallow.input.Require;
import fallow.modulation.dataset.BlockFile;
import fallow.modulation.dataset.Resemblance;
import fallow.modulation.neural.Training;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A weights file: JSON that says how a network was trained, and holds its weights.
 *
 * @param parameters as {@link Floats} writes them
 */
record Weights(
        int version,
        String network,
        Training training,
        Optional<Transmission> trainedOn,
        Optional<FromFile> dataset,
        long seed,
        String parameters) {
    /**
     * Version 2 may have a dataset in place of trainedOn, and version 3 adds seenBlocks and examples to it. A file
     * without a dataset is still written as version 1.
     */
    private static final int VERSION = 3;

    /**
     * What a network must remember of the labelled set that it learnt from.
     *
     * @param seenBlocks as {@link SeenBlocks} writes them
     * @param examples of each class, as {@link Resemblance} describes them
     */
    record FromFile(
            List<String> classes,
            int blockSamples,
            Optional<Double> sampleRateHz,
            String fingerprint,
            double trainShare,
            long splitSeed,
            Optional<String> seenBlocks,
            Optional<List<String>> examples) {
        FromFile {
            classes = Require.entries("classes", classes, 1000);
            Require.between("blockSamples", blockSamples, Transmission.LEAST_SYMBOLS, Transmission.MOST_SYMBOLS);
            if (examples.isPresent() && examples.get().size() != classes.size()) {
                throw new BadInputException("examples must have an entry for each class");
            }
        }
    }

    Weights {
        if (trainedOn.isPresent() == dataset.isPresent()) {
            throw new BadInputException("a weights file has either \"trainedOn\" or \"dataset\"");
        }
    }

    static Weights of(String network, Training training, BlockSource source, long seed, float[] values, BitSet used) {
        if (!(source instanceof LabelledSet set)) {
            return new Weights(
                    1,
                    network,
                    training,
                    Optional.of((Transmission) source),
                    Optional.empty(),
                    seed,
                    Floats.encode(values));
        }
        BlockFile file = set.file();
        int[] blocks = set.trainingBlocks();
        List<String> examples = IntStream.range(0, file.classes().size())
                .mapToObj(label -> Resemblance.describe(
                        file,
                        IntStream.of(blocks)
                                .filter(block -> file.label(block) == label)
                                .toArray()))
                .toList();
        var learnt = new FromFile(
                set.classes(),
                file.samples(),
                file.sampleRateHz().stream().boxed().findFirst(),
                file.fingerprint(),
                set.dataset().trainShare(),
                set.dataset().splitSeed(),
                Optional.of(SeenBlocks.of(file, used.stream()).encode()),
                Optional.of(examples));
        return new Weights(
                VERSION, network, training, Optional.empty(), Optional.of(learnt), seed, Floats.encode(values));
    }

    List<String> classes() {
        return dataset.map(FromFile::classes)
                .orElseGet(() -> trainedOn.orElseThrow().classes());
    }

    static String fileName(String network, Noise.Type noise) {
        return network + "-" + noise.name().toLowerCase(Locale.ROOT) + ".json";
    }

    /** Those trained on Gaussian noise for that, and those trained on uncertain noise for the other three types. */
    static Weights shipped(String network, Noise.Type noise) {
        String name = fileName(network, noise == Noise.Type.GAUSSIAN ? noise : Noise.Type.UNCERTAIN);
        try (InputStream file = Weights.class.getResourceAsStream("/fallow/data/weights/" + name)) {
            byte[] bytes =
                    Objects.requireNonNull(file, "the jar has no weights").readAllBytes();
            return from(Json.literal(new String(bytes, StandardCharsets.UTF_8)));
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    static Weights from(JsonNode tree) {
        if (!tree.has("parameters")) {
            throw new BadInputException("this is no weights file, as it has no \"parameters\"");
        }
        if (!List.of(1.0, 2.0).contains(tree.path("version").asDouble())) {
            Json.requireVersion(tree, VERSION);
        }
        return Json.bind(tree, Weights.class, Path.of(""));
    }
}
