package fallow.modulation;

import fallow.experiment.Kind;
import fallow.experiment.Scenario;
import java.util.List;

/** A scenario of the kind {@code modulation}: blocks that Fallow simulates, or a file of the user's. */
public sealed interface BlockSource extends Scenario permits Transmission, LabelledSet {
    @Override
    default Kind<BlockSource> kind() {
        return new ModulationKind();
    }

    /** The names that blocks have, in the order of every confusion matrix and list of probabilities. */
    List<String> classes();
}
