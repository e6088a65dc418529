package fallow.modulation;

import fallow.experiment.Budget;
import fallow.input.BadInputException;
import fallow.input.Default;
import fallow.input.FileAccess;
import fallow.input.Require;
import fallow.input.Settings;
import fallow.modulation.dataset.BlockFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A user's labelled blocks, in an .npz, .mat, HDF5 or annotated SigMF file. Methods learn from a share of each class, and
 * are scored on the rest. The split has a seed of its own, so that no run is scored on what another trained on.
 */
public record LabelledSet(Dataset dataset) implements BlockSource {
    /**
     * The file and its split.
     *
     * @param classes names for a file's classes, in their order, where it has only numbers
     * @param blockSamples the length that SigMF annotations are cut to; 128 if empty
     * @param snrDb if given, only the test blocks of this SNR are scored
     * @param validation if true, the training part is split again by the same share, and the test blocks are not used
     */
    public record Dataset(
            Path file,
            @Default("0.7") double trainShare,
            @Default("1") long splitSeed,
            Optional<List<String>> classes,
            Optional<Integer> blockSamples,
            Optional<Double> snrDb,
            Optional<Boolean> validation) {
        public Dataset {
            if (!(trainShare > 0 && trainShare < 1)) {
                throw Require.refusal("trainShare", Require.plain(trainShare), "above 0 and below 1");
            }
            classes = classes.map(List::copyOf);
            if (classes.filter(names -> Set.copyOf(names).size() < names.size()).isPresent()) {
                throw Require.refusal("classes", classes.get(), "different names");
            }
            blockSamples.ifPresent(count ->
                    Require.between("blockSamples", count, Transmission.LEAST_SYMBOLS, Transmission.MOST_SYMBOLS));
            snrDb.ifPresent(db -> Require.between("snrDb", db, -200, 200));
        }
    }

    /** With 70% of each class to train on. The file is read when it is first needed. */
    public static LabelledSet of(Path file) {
        return new LabelledSet(new Dataset(
                FileAccess.expanded(file),
                0.7,
                1,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty()));
    }

    public LabelledSet trainShare(double share) {
        return Settings.with(this, "trainShare", share);
    }

    public LabelledSet splitSeed(long seed) {
        return Settings.with(this, "splitSeed", seed);
    }

    public LabelledSet classes(List<String> names) {
        return Settings.with(this, "classes", names);
    }

    public LabelledSet blockSamples(int count) {
        return Settings.with(this, "blockSamples", count);
    }

    public LabelledSet snrDb(double db) {
        return Settings.with(this, "snrDb", db);
    }

    /** Other seeds would score the same test blocks, so settings are chosen within the training part. */
    @Override
    public LabelledSet forTuning() {
        return Settings.with(this, "validation", true);
    }

    @Override
    public List<String> classes() {
        List<String> own = file().classes();
        List<String> names = dataset.classes.orElse(own);
        if (names.size() != own.size()) {
            throw new BadInputException(
                    "classes has " + names.size() + " names, and " + dataset.file + " has " + own.size() + " classes");
        }
        return names;
    }

    @Override
    public Optional<String> caveat(Budget budget) {
        return budget.withoutSlots("trainShare, and trainingBlocks for a network");
    }

    /** How many blocks the file has. */
    public int blocks() {
        return file().blocks();
    }

    /** One of the file's blocks, counted from 0. */
    public Samples block(int index) {
        return new Samples(file().block(Require.between("the block", index, 0, file().blocks() - 1)));
    }

    /** The class of that block. */
    public String label(int index) {
        return classes().get(file().label(Require.between("the block", index, 0, file().blocks() - 1)));
    }

    BlockFile file() {
        return BlockFile.open(dataset.file, dataset.blockSamples);
    }

    int[] trainingBlocks() {
        double share = dataset.trainShare * (dataset.validation.orElse(false) ? dataset.trainShare : 1);
        return file().trainingBlocks(share, dataset.splitSeed).stream().toArray();
    }

    /** The rest, without any copies of training blocks. */
    int[] testBlocks() {
        BlockFile file = file();
        BitSet rest = file.trainingBlocks(dataset.trainShare, dataset.splitSeed);
        if (!dataset.validation.orElse(false)) {
            rest.flip(0, file.blocks());
        }
        SeenBlocks seen = SeenBlocks.of(file, IntStream.of(trainingBlocks()));
        IntStream.range(0, file.blocks()).filter(block -> seen.has(file, block)).forEach(rest::clear);
        if (rest.isEmpty()) {
            throw new BadInputException("every block to score is a copy of one to train on").within(dataset.file);
        }
        int[] blocks = rest.stream()
                .filter(block -> dataset.snrDb
                        .map(db ->
                                Math.round(file.snrDb(block)) == Math.round(db) && Double.isFinite(file.snrDb(block)))
                        .orElse(true))
                .toArray();
        if (blocks.length == 0) {
            List<Long> known = rest.stream()
                    .mapToDouble(file::snrDb)
                    .filter(Double::isFinite)
                    .mapToObj(Math::round)
                    .distinct()
                    .sorted()
                    .toList();
            throw Require.refusal(
                    "snrDb",
                    Require.plain(dataset.snrDb.orElseThrow()),
                    known.isEmpty() ? "left out, as the file has no SNRs" : "one of " + known);
        }
        return blocks;
    }

    @Override
    public String toString() {
        return dataset.file.getFileName()
                + (Files.exists(dataset.file)
                        ? ": " + file().blocks() + " blocks of " + file().samples() + " samples, in the classes "
                                + String.join(", ", classes())
                        : "");
    }
}
