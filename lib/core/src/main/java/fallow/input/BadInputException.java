package fallow.input;

import com.fasterxml.jackson.core.JsonPointer;
import org.jspecify.annotations.Nullable;

/** Something the user can mend. The message names the cause; the command line prints it and exits with 2. */
public final class BadInputException extends IllegalArgumentException {
    /** Where in a JSON file the fault would be, if it came from one. Empty where that is not known. */
    final JsonPointer subject;

    public BadInputException(String message) {
        this(message, null);
    }

    public BadInputException(String message, @Nullable Throwable cause) {
        this(message, cause, JsonPointer.empty());
    }

    private BadInputException(@Nullable String message, @Nullable Throwable cause, JsonPointer subject) {
        super(message, cause);
        this.subject = subject;
    }

    /** For work that no guess at its size had refused. */
    public static BadInputException outOfMemory(OutOfMemoryError full) {
        return new BadInputException(
                "Java's " + Runtime.getRuntime().maxMemory() / 1_000_000
                        + " MB of memory ran out; use fewer threads or smaller sizes, or give Java more with -Xmx",
                full);
    }

    /** The same fault, with the file, field or run that it was found in. */
    public BadInputException within(Object place) {
        return new BadInputException(place + ": " + getMessage(), getCause());
    }

    BadInputException about(String key) {
        return about(JsonPointer.empty().appendProperty(key));
    }

    BadInputException about(JsonPointer value) {
        return new BadInputException(getMessage(), getCause(), value);
    }
}
