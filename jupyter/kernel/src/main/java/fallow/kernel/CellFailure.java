package fallow.kernel;

import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Why a cell stopped, in the lines that the user reads. They have no colours, and so suit every theme. */
final class CellFailure extends RuntimeException {
    private static final int MOST_LINES = 30;

    CellFailure(List<String> lines) {
        super(String.join("\n", lines), null, false, false);
    }

    /** Anything else was thrown outside the cell's code, as when its value is shown. */
    static CellFailure of(Throwable thrown) {
        return thrown instanceof CellFailure failure
                ? failure
                : new CellFailure(ExceptionUtils.getStackTrace(thrown)
                        .lines()
                        .limit(MOST_LINES)
                        .toList());
    }

    List<String> lines() {
        return String.valueOf(getMessage()).lines().toList();
    }
}
