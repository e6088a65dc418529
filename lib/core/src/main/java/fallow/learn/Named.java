package fallow.learn;

import com.fasterxml.jackson.annotation.JsonValue;
import fallow.input.Internal;

/** A strategy under a name of the user's choice. */
record Named(@Internal String name, @Internal @JsonValue Strategy inner) implements Wrapper {
    @Override
    public boolean onlyDescribes() {
        return true;
    }
}
