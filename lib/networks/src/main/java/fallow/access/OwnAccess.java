package fallow.access;

import com.fasterxml.jackson.annotation.JsonValue;
import fallow.input.Internal;
import fallow.learn.Strategy;
import fallow.learn.Wrapper;

/** A user's own rule as an {@link Access}, so that it has an episode to show. */
record OwnAccess(@Internal @JsonValue Strategy inner) implements Access, Wrapper {}
