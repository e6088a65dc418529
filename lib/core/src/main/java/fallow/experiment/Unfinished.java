package fallow.experiment;

import static java.nio.charset.StandardCharsets.UTF_8;

import fallow.input.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The rows of the last experiment that a failure or an interrupt stopped. */
final class Unfinished {
    private static final AtomicReference<@Nullable Results> LAST = new AtomicReference<>();

    private Unfinished() {}

    static Results last() {
        Results rows = LAST.get();
        if (rows == null) {
            throw new BadInputException("no rows are left over: no experiment has stopped after finishing a run");
        }
        return rows;
    }

    static void keep(Results rows) {
        LAST.set(rows.runs().isEmpty() ? null : rows);
    }

    /** A program or a command ends with its failure, so the rows go to a file too. */
    static void keepInFile(Results rows, int planned) {
        keep(rows);
        if (rows.runs().isEmpty()) {
            return;
        }
        String place = "Results.unfinished() has them";
        try {
            Path file = Files.writeString(Files.createTempFile("fallow-finished-", ".csv"), rows.csv(), UTF_8);
            place = "They are in " + file + ", and in Java " + place;
        } catch (IOException fault) {
            place += "; they could not be written to a file: " + fault.getMessage();
        }
        Host.current()
                .note(rows.runs().size() + " of " + planned + " rows were finished before the failure. " + place + ".");
    }
}
