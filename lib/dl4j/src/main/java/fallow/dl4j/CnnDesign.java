package fallow.dl4j;

import fallow.input.BadInputException;
import fallow.modulation.neural.BlockNetwork;
import fallow.modulation.neural.Training;
import java.util.random.RandomGenerator;

/**
 * The modulation classifier {@code cnn}: a convolution over three symbols and two over single symbols, the mean
 * over the block, and dense layers of 32 and one unit a class. It is a service, and loads no Deeplearning4j class until it is used.
 */
public record CnnDesign() implements BlockNetwork.Design {
    @Override
    public String name() {
        return "cnn";
    }

    @Override
    public BlockNetwork create(int hidden, int classes, RandomGenerator random) {
        try {
            return Cnn.create(hidden, classes, random.nextLong());
        } catch (NoClassDefFoundError optional) {
            throw new BadInputException(
                    "cnn needs Deeplearning4j, which is not on the class path; docs/library.md lists the dependencies",
                    optional);
        }
    }

    @Override
    public Training training() {
        return new Training(32, 128_000, 32, 0.01, true, -4, 12);
    }

    @Override
    public double secondsPerSymbol(int hidden) {
        return 6e-8 * hidden;
    }
}
