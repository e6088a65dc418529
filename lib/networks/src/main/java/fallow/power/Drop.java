package fallow.power;

import fallow.env.TeamEffects;
import fallow.radio.Decibels;
import fallow.world.World;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** One episode: devices that are dropped afresh, and have just had one slot at full power. */
final class Drop implements World.Episode, TeamEffects {
    /** By action, as a share of the top power: silence, and then levels that are 5 dB apart. */
    static final double[] LEVELS = IntStream.range(0, PowerControl.ACTIONS)
            .mapToDouble(action -> action == 0 ? 0 : Decibels.toLinear(5.0 * (action + 1 - PowerControl.ACTIONS)))
            .toArray();

    private static final double TOP_POWER_MW = Decibels.toLinear(Devices.TOP_POWER_DBM);

    final Devices devices;
    final Gains coming;
    final Rates last;

    /** By link, a power that a central method has set for the coming slot in place of a level, or NaN. */
    final double[] setPowers;

    private final int episodeSlots;
    private final Observations observations;
    private final double[] rateSums;
    private final double[] equalWeights;
    private final double[] silentAndOwn = new double[2];
    private final float[] effect = new float[2];
    private int slot;

    Drop(PowerControl net, RandomGenerator random) {
        int links = net.links();
        episodeSlots = net.episodeSlots();
        devices = new Devices(new Cells(net.cells()), links, net.topSpeedMps(), random);
        coming = Gains.blank(net.cells(), links);
        last = new Rates(net.cells(), links);
        observations = new Observations(links);
        rateSums = new double[links];
        equalWeights = new double[links];
        setPowers = new double[links];
        Arrays.fill(equalWeights, 1);
        Arrays.fill(setPowers, Double.NaN);
        Arrays.fill(last.powers, 1);
        devices.writeGains(coming);
        play();
    }

    @Override
    public void step(int[] actions, double[] rewards) {
        for (int link = 0; link < actions.length; link++) {
            last.powers[link] = Double.isNaN(setPowers[link]) ? LEVELS[actions[link]] : setPowers[link];
        }
        play();
        slot++;
        for (int i = 0; i < last.senderCount; i++) {
            int link = last.senders[i];
            silentAndOwn[1] = last.powers[link];
            last.writeEffects(link, silentAndOwn, equalWeights, effect);
            rewards[link] = effect[1];
            rateSums[link] += last.rates[link];
        }
    }

    private void play() {
        last.play(coming);
        devices.move();
        devices.writeGains(coming);
        observations.update(last, coming);
    }

    @Override
    public void writeState(int link, float[] into) {
        observations.write(link, into);
    }

    @Override
    public void writeEffects(int link, double[] weights, float[] into) {
        last.writeEffects(link, LEVELS, weights, into);
    }

    @Override
    public double measure(String column) {
        return switch (column) {
            case "rate" -> mean(last.rates);
            case "power_mw" -> TOP_POWER_MW * mean(last.powers);
            default -> slot == episodeSlots ? fifthPercentile(rateSums) / slot : Double.NaN;
        };
    }

    private static double mean(double[] values) {
        double sum = 0;
        for (double value : values) {
            sum += value;
        }
        return sum / values.length;
    }

    /** Between the two nearest ranks, as NumPy has it. */
    private static double fifthPercentile(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        double rank = 0.05 * (sorted.length - 1);
        int below = (int) rank;
        return sorted[below] + (rank - below) * (sorted[(int) Math.ceil(rank)] - sorted[below]);
    }
}
