package fallow.input;

import org.jspecify.annotations.Nullable;

/** Something the user can mend. The message names the cause; the command line prints it and exits with 2. */
public final class BadInputException extends IllegalArgumentException {
    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** The same fault, with the file, field or run that it was found in. */
    public BadInputException within(Object place) {
        return new BadInputException(place + ": " + getMessage(), getCause());
    }
}
