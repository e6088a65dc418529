package fallow.modulation;

import fallow.modulation.dataset.BlockFile;
import fallow.modulation.neural.Training;
import fallow.modulation.neural.Training.Example;
import fallow.modulation.signal.Iq;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.random.RandomGenerator;

/** Endless streams of what a network trains on. Neither holds a block that is ever scored. */
final class Examples {
    private Examples() {}

    /** {@code used} is told each block of a labelled set that is drawn. */
    static Function<RandomGenerator, Example> of(BlockSource source, Training training, IntConsumer used) {
        return source instanceof LabelledSet set
                ? inPasses(set, training, used)
                : fresh((Transmission) source, training);
    }

    private static Function<RandomGenerator, Example> fresh(Transmission like, Training training) {
        return random -> {
            double snrDb = training.drawSnrDb(random);
            Modulation sent = Modulation.ALL.get(random.nextInt(Modulation.ALL.size()));
            return new Example(training.input(like.draw(sent, snrDb, random).received().values), sent.index());
        };
    }

    /** The training part over and over, each time in another order. */
    private static Function<RandomGenerator, Example> inPasses(LabelledSet set, Training training, IntConsumer used) {
        BlockFile file = set.file();
        int[] order = set.trainingBlocks();
        var drawn = new AtomicLong();
        return random -> {
            int place = (int) (drawn.getAndIncrement() % order.length);
            if (place == 0) {
                BlockFile.shuffle(order, random);
            }
            used.accept(order[place]);
            Iq input = training.input(file.block(order[place]).atUnitPower());
            // Derotating leaves a quarter turn open, so a block may as well come at any of the four.
            return new Example(
                    training.derotate() ? input.turned(random.nextInt(4) * Math.PI / 2, 0) : input,
                    file.label(order[place]));
        };
    }
}
