package fallow.modulation;

import fallow.input.BadInputException;
import fallow.modulation.dataset.BlockFile;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Makes sure that weights did not train on any block that a labelled set would score them on. */
final class HeldOut {
    private static final String UNLISTED =
            "these weights are of version 2, which does not list the blocks that they have seen, and ";
    private static final String TRAIN_AGAIN =
            "; train them again on their own dataset, with the same seed and settings";

    /** What repeated trainings gave, so that the runs of a sweep share one. */
    private static final Map<BlockFile, Map<Weights, Weights>> REPEATED =
            Collections.synchronizedMap(new WeakHashMap<>());

    private HeldOut() {}

    static void check(Weights.FromFile learnt, LabelledSet set) {
        BlockFile file = set.file();
        int[] test = set.testBlocks();
        if (file.samples() != learnt.blockSamples()) {
            throw new BadInputException(
                    "these weights were trained on blocks of " + learnt.blockSamples() + " samples, and these have "
                            + file.samples() + ", so parts of blocks that they have seen could be scored");
        } else if (learnt.seenBlocks().isPresent()) {
            SeenBlocks seen = SeenBlocks.decode(learnt.seenBlocks().get());
            long count =
                    IntStream.of(test).filter(block -> seen.has(file, block)).count();
            if (count > 0) {
                throw new BadInputException("these weights would be scored on " + count
                        + " blocks that they have seen, among "
                        + test.length + ". Score them on their own dataset with trainShare " + learnt.trainShare()
                        + " and splitSeed " + learnt.splitSeed()
                        + ", or on a file of new blocks alone, or train again");
            }
        } else if (!learnt.fingerprint().equals(file.fingerprint())) {
            throw new BadInputException(UNLISTED + "they were trained on another file" + TRAIN_AGAIN);
        }
    }

    /**
     * Weights of version 2 know only their dataset's first samples, which a set keeps as it grows. But training is
     * seeded: if it gives the same weights on this file, then it has drawn the same blocks, and now lists them.
     */
    static void confirm(Weights weights, LabelledSet set, Function<LabelledSet, Weights> train) {
        Weights.FromFile learnt = weights.dataset().orElseThrow();
        if (learnt.seenBlocks().isEmpty()) {
            Map<Weights, Weights> repeated = REPEATED.computeIfAbsent(set.file(), file -> new ConcurrentHashMap<>());
            Weights again = repeated.computeIfAbsent(
                    weights,
                    same -> train.apply(set.trainShare(learnt.trainShare()).splitSeed(learnt.splitSeed())));
            if (!again.parameters().equals(weights.parameters())) {
                throw new BadInputException(
                        UNLISTED + "their training does not repeat on this file, which may have changed" + TRAIN_AGAIN);
            }
            check(again.dataset().orElseThrow(), set);
        }
    }
}
