package fallow.modulation;

import java.util.random.RandomGenerator;

/** Section 6.4.2: three LSTM layers, temporal attention, and dense layers of 64, 32, 16 and 4. */
record LstmDesign() implements BlockNetwork.Design {
    @Override
    public String name() {
        return "lstm";
    }

    @Override
    public BlockNetwork create(int hidden, RandomGenerator random) {
        return new AttentionLstm(hidden, random);
    }

    @Override
    public Training training() {
        return new Training(32, 1_600_000, 32, 0.005, true, -4, 8);
    }

    @Override
    public double secondsPerSymbol(int hidden) {
        return 1e-9 * hidden * hidden;
    }
}
