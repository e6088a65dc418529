package fallow.learn;

import fallow.env.Environment;
import fallow.env.Tracker;
import fallow.experiment.Curve;
import fallow.input.BadInputException;
import java.util.List;
import java.util.Map;

/** A user's tracker, kept off the system's column names, since some of those are filled in after the run. */
record FurtherColumns(Tracker own, List<String> taken) implements Tracker {
    @Override
    public void observe(Environment environment) {
        own.observe(environment);
    }

    @Override
    public Map<String, Double> endStretch() {
        Map<String, Double> columns = own.endStretch();
        for (String name : taken) {
            if (columns.containsKey(name)) {
                throw new BadInputException(
                        "\"" + name + "\" is tracked twice: the system has it too; give yours another name");
            }
        }
        return columns;
    }

    @Override
    public Map<String, Curve> curves() {
        return own.curves();
    }
}
