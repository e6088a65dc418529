package fallow.modulation;

import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.modulation.likelihood.BlindEstimator;
import fallow.modulation.neural.BlockNetwork;
import fallow.modulation.neural.LstmDesign;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** The built-in classifiers, and a way to enter your own. */
public final class Classifiers {
    private Classifiers() {}

    /** Maximum likelihood with H and the noise law known, which no classifier beats on average. */
    public static Classifier bound() {
        return new Bound();
    }

    /** The best possible on one antenna with the phase unknown. */
    public static PhaseBound phaseBound() {
        return new PhaseBound(0);
    }

    /** The nearest candidate in second- and fourth-order cumulants. It knows the noise power. */
    public static Classifier cumulants() {
        return new Cumulants();
    }

    /** Modulation-constrained clustering, section 6.4.1. */
    public static BlindFit clustering() {
        return new BlindFit(BlindEstimator.CLUSTERING);
    }

    /** Blind EM that takes the noise to be white and Gaussian. */
    public static BlindFit em() {
        return new BlindFit(BlindEstimator.EM);
    }

    /** Blind ECM that also fits the noise's impulses and correlation. */
    public static BlindFit ecm() {
        return new BlindFit(BlindEstimator.ECM);
    }

    /** The attention LSTM of section 6.4.2. */
    public static Neural lstm() {
        return Neural.of(new LstmDesign());
    }

    /** A convolutional network on Deeplearning4j. */
    public static Neural cnn() {
        return cnnIfPresent()
                .orElseThrow(() -> new BadInputException(
                        "cnn needs the module fallow-dl4j, which is not on the class path; see docs/library.md"));
    }

    private static Optional<Neural> cnnIfPresent() {
        return ServiceLoader.load(BlockNetwork.Design.class, Classifiers.class.getClassLoader())
                .findFirst()
                .map(Neural::of);
    }

    /** Your own rule, under a name for results and plots. */
    public static Classifier classifier(String name, Classifier.Rule rule) {
        return new Own(name, rule);
    }

    static List<Classifier> all() {
        return Stream.<Classifier>concat(
                        Stream.of(bound(), phaseBound(), cumulants(), clustering(), em(), ecm(), lstm()),
                        cnnIfPresent().stream())
                .toList();
    }

    private record Own(String name, Rule rule) implements ModelClassifier {
        @Override
        public Score scoreOn(Transmission scenario, RunContext run) {
            return Score.blind(name, scenario, run, received -> {
                Modulation decided = rule.decide(received);
                if (decided == null) {
                    throw new BadInputException(name + " decided on null; it must be one of " + Modulation.ALL);
                }
                return decided;
            });
        }
    }
}
