package fallow.modulation.neural;

import fallow.modulation.signal.Iq;
import java.util.List;
import java.util.random.RandomGenerator;

/** A network from one antenna's samples to a score for each class. It belongs to one thread. */
public interface BlockNetwork {
    /** A network's layers, which hold no weights. {@code fallow.dl4j} offers its own as a service. */
    interface Design {
        String name();

        BlockNetwork create(int hidden, int classes, RandomGenerator random);

        /** How its shipped weights were trained. */
        Training training();

        /** A guess at the time of one symbol's pass forward. */
        double secondsPerSymbol(int hidden);
    }

    /** How many cores a step of learning may use. Its result is the same. */
    enum Cores {
        ONE,
        ALL
    }

    /** The logits of blocks of one length, a row for each. */
    double[][] scores(List<Iq> blocks);

    /** One step of Adam on the mean cross-entropy. */
    void learn(List<Iq> blocks, List<Integer> labels, double rate, Cores cores);

    float[] parameters();

    void setParameters(float[] parameters);
}
