package fallow.hetnet;

import com.fasterxml.jackson.annotation.JsonValue;
import fallow.input.Internal;
import fallow.input.Settings;
import fallow.learn.Strategy;
import fallow.learn.Wrapper;

/** A method of the three-tier network whose users each decide alone. One that decides for all is an {@link Association}. */
public record Decentralised(@Internal @JsonValue Strategy inner) implements HetnetMethod, Wrapper {
    @Override
    public Decentralised set(String setting, Object value) {
        return Settings.with(this, setting, value);
    }

    @Override
    public boolean onlyDescribes() {
        return true;
    }
}
