package fallow.sensing;

import fallow.input.BadInputException;
import fallow.math.Kernels;
import fallow.nn.VectorModule;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.AhrensDieterMarsagliaTsangGammaSampler;

/** Reports with their labels: whether any owner was on. */
public final class Reports {
    private final Energies energies;
    private final boolean[] busy;

    public Reports(Energies energies, boolean... busy) {
        if (busy.length != energies.count()) {
            throw new BadInputException("there are " + energies.count() + " reports and " + busy.length + " labels");
        }
        this.energies = energies;
        this.busy = busy.clone();
    }

    public static Reports draw(SensorNetwork network, int count, SplittableRandom random) {
        return draw(network, network.snrs(), count, random);
    }

    static Reports draw(SensorNetwork network, double[][] snrs, int count, SplittableRandom random) {
        VectorModule.require();
        boolean[] busy = new boolean[count];
        float[][] bySensor = new float[network.sensors().size()][count];
        Arrays.stream(bySensor).forEach(means -> Arrays.fill(means, 1));
        float[] on = new float[count];
        for (double[] ofOwner : snrs) {
            for (int i = 0; i < count; i++) {
                on[i] = random.nextDouble() < network.activeProbability() ? 1 : 0;
                busy[i] |= on[i] == 1;
            }
            for (int sensor = 0; sensor < bySensor.length; sensor++) {
                Kernels.addScaled(bySensor[sensor], (float) ofOwner[sensor], on);
            }
        }
        UniformRandomProvider source = random::nextLong;
        var gamma = AhrensDieterMarsagliaTsangGammaSampler.of(source, network.samples(), 1.0 / network.samples());
        for (float[] energies : bySensor) {
            for (int i = 0; i < count; i++) {
                energies[i] *= (float) gamma.sample();
            }
        }
        return new Reports(new Energies(bySensor), busy);
    }

    public Energies energies() {
        return energies;
    }

    public boolean isBusy(int report) {
        return busy[report];
    }

    public boolean[] labels() {
        return busy.clone();
    }

    /** +1 for busy and −1 for idle, as the SVM libraries take them. */
    public double[] signs() {
        return IntStream.range(0, busy.length)
                .mapToDouble(i -> busy[i] ? 1 : -1)
                .toArray();
    }

    /** With one class only, or identical reports, all there is to learn is the commoner class. */
    public Optional<FusionModel> trivialModel() {
        double balance = Arrays.stream(signs()).average().orElseThrow();
        return Math.abs(balance) == 1 || energies.allIdentical()
                ? Optional.of(FusionModel.perReport(report -> balance))
                : Optional.empty();
    }
}
