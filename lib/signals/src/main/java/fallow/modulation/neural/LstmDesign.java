package fallow.modulation.neural;

import java.util.random.RandomGenerator;

/** Section 6.4.2: three LSTM layers, temporal attention, and dense layers of 64, 32, 16 and one unit a class. */
public record LstmDesign() implements BlockNetwork.Design {
    @Override
    public String name() {
        return "lstm";
    }

    @Override
    public BlockNetwork create(int hidden, int classes, RandomGenerator random) {
        return new AttentionLstm(hidden, classes, random);
    }

    @Override
    public Training training() {
        return new Training(32, 3_200_000, 64, 0.005, true, -4, 12);
    }

    @Override
    public double secondsPerSymbol(int hidden) {
        return 7e-10 * hidden * hidden;
    }
}
