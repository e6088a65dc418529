package fallow.experiment;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The {@link Outcome#remarks} that an experiment writes: what a reader must know to judge a run's numbers. */
final class Remarks {
    static final String AIDS = "aids";
    static final String TUNED = "tuned";
    static final String TRAINED_ONCE = "trainedOnce";
    static final String FAILED = "failed";
    static final String SMOOTHED = "smoothed";
    static final String NO_OPTIMUM = "noOptimum";

    /** Those that tables show as text, where some run has them. */
    static final List<String> COLUMNS = List.of(AIDS, TUNED);

    private Remarks() {}

    static List<String> columns(List<Run> runs) {
        return COLUMNS.stream()
                .filter(name -> runs.stream().anyMatch(run -> !run.remark(name).isEmpty()))
                .toList();
    }

    /** Of the runs that one row of a table sums up. */
    static String aids(List<Run> runs) {
        List<String> aids =
                runs.stream().map(run -> run.remark(AIDS)).distinct().toList();
        String named = aids.stream().filter(text -> !text.isEmpty()).collect(Collectors.joining(" or "));
        return aids.size() > 1 && aids.contains("") ? named + " (in some runs)" : named;
    }

    static boolean trainedOnce(List<Run> runs) {
        return runs.stream().anyMatch(run -> !run.remark(TRAINED_ONCE).isEmpty());
    }

    static List<String> notes(Results results) {
        List<String> notes = new ArrayList<>();
        String once = results.methods().stream()
                .filter(method -> trainedOnce(results.only(method).runs()))
                .collect(Collectors.joining(", "));
        if (!once.isEmpty()) {
            notes.add("No interval or p-value is given for " + once + ": an agent that was trained once varies over"
                    + " seeds far less than its method does. To train once for each seed, use"
                    + " method.trainedOn(scenario), --train-on FILE, or in Python policy_for.");
        }
        results.runs().stream()
                .map(run -> run.remark(NO_OPTIMUM))
                .filter(reason -> !reason.isEmpty())
                .distinct()
                .forEach(reason -> notes.add("The optimum is missing: " + reason + "."));
        return notes;
    }
}
