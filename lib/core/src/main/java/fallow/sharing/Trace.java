package fallow.sharing;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import fallow.experiment.Budget;
import fallow.input.BadInputException;
import fallow.input.Default;
import fallow.input.FileAccess;
import fallow.input.Internal;
import fallow.input.Require;
import fallow.measurement.Occupancy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A recording in place of simulated primary users. Training loops over its first {@code trainShare}, and evaluation
 * goes once through the rest, or its first {@code evalSlots}. A missing value counts as busy. Two traces are equal
 * whichever file they came from.
 */
public record Trace(
        @Internal Occupancy occupancy,
        double trainShare,
        @Internal Optional<Origin> origin) {
    public Trace {
        Require.probability("trainShare", trainShare);
        int training = trainingSlots(occupancy, trainShare);
        if (training < 2 || training == occupancy.slots()) {
            throw Require.refusal(
                    "trainShare",
                    Require.plain(trainShare),
                    "such that the " + occupancy.slots()
                            + " recorded slots give at least 2 to train on and 1 to score");
        }
    }

    /** The file that a trace was read from. It is no setting: changing it would not change the occupancy. */
    public static final class Origin {
        /** Left out of a stored run's key, which has the occupancy itself. */
        private final transient Path file;

        private final Occupancy.One one;

        Origin(Path file, Occupancy.One one) {
            this.file = file;
            this.one = one;
        }
    }

    record InFile(
            Path file, Occupancy.One one, @Default("0.7") double trainShare) {}

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Trace read(InFile entry) {
        return new Trace(
                Occupancy.read(entry.file, entry.one),
                entry.trainShare,
                Optional.of(new Origin(FileAccess.expanded(entry.file), entry.one)));
    }

    @JsonValue
    InFile inFile() {
        Origin source = origin.orElseThrow(() -> new BadInputException("the recording is held in memory"));
        return new InFile(source.file, source.one, trainShare);
    }

    Trace savedTo(Path file) {
        occupancy.save(file, Occupancy.One.IDLE);
        return new Trace(occupancy, trainShare, Optional.of(new Origin(file, Occupancy.One.IDLE)));
    }

    /** How many recorded slots methods may learn from. */
    public int trainingSlots() {
        return trainingSlots(occupancy, trainShare);
    }

    /** The training part alone, split again by the same share. */
    Trace withoutHeldOut() {
        return new Trace(occupancy.slice(0, trainingSlots()), trainShare, Optional.empty());
    }

    int heldOutSlots() {
        return occupancy.slots() - trainingSlots();
    }

    /** What the reader skipped or assumed, and whether the recording is too short for the evaluation. */
    Optional<String> caveat(Budget budget) {
        List<String> lines = new ArrayList<>(occupancy.notes());
        lines.replaceAll(note -> "The recording: " + note);
        if (heldOutSlots() < budget.evalSlots().orElse(0)) {
            lines.add("The evaluation has only the " + heldOutSlots() + " slots that the recording holds out.");
        }
        return lines.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", lines));
    }

    private static int trainingSlots(Occupancy occupancy, double share) {
        return (int) (share * occupancy.slots() + 1e-9);
    }

    /** The loop is laid so that slot {@code lastTrainingSlot} is the last one of the training part. */
    public PrimaryUsers replay(int lastTrainingSlot) {
        return replay(lastTrainingSlot, true);
    }

    /** Where no evaluation follows, the loop goes on for ever, and the held-out part never shows. */
    public PrimaryUsers replay(int lastTrainingSlot, boolean evaluates) {
        int training = trainingSlots();
        return (slot, busy, random) -> {
            int row = slot - lastTrainingSlot + training - 1;
            row = slot <= lastTrainingSlot || !evaluates ? Math.floorMod(row, training) : row;
            if (row >= occupancy.slots()) {
                throw new BadInputException("the recording has ended, after the " + heldOutSlots()
                        + " slots that it holds out; stop at cut(), or reset");
            }
            for (int channel = 0; channel < busy.length; channel++) {
                busy[channel] = !occupancy.idle(row, channel);
            }
        };
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Trace trace && trainShare == trace.trainShare && occupancy.equals(trace.occupancy);
    }

    @Override
    public int hashCode() {
        return Objects.hash(occupancy.slots(), occupancy.channels(), trainShare);
    }
}
