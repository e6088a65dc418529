package fallow.sharing;

import fallow.env.SlottedScenario.Meaning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a band's inputs and actions mean: for the check of trained agents, and in words. */
final class BandLayout {
    private BandLayout() {}

    static Map<String, Object> of(Band band) {
        Map<String, Object> layout = new HashMap<>();
        layout.put("channels", band.channelCount());
        layout.put("powerLevels", band.powersMw().size());
        layout.put("inputs", band.spaces().stateSize());
        layout.put("powersMw", band.powerRangeMw().orElse(band.powersMw()));
        layout.put("partialSensing", band.sensing().partial(band.channelCount()));
        layout.put("ownGain", band.sensing().ownGain());
        layout.put("queue", band.traffic().isPresent());
        layout.put("credit", band.ownerLimit().isPresent());
        return layout;
    }

    static Meaning inWords(Band band) {
        int channels = band.channelCount();
        List<String> state = new ArrayList<>(List.of("for each of " + channels + " channels, 1 if it was sensed busy"));
        if (band.sensing().partial(channels)) {
            state.add("for each channel, 1 if it was sensed idle");
        }
        if (band.sensing().ownGain()) {
            state.add("the coming fade x of the user's own link, a ratio of mean 1, as x / (1 + x)");
        }
        if (band.traffic().isPresent()) {
            state.add("the number x of packets in the user's queue, as x / (1 + x)");
        }
        if (band.ownerLimit().isPresent()) {
            state.add("for each channel, a tenth of its credit; it is closed below 0.1");
        }
        String sends = band.powerRangeMw()
                .map(ends -> "1 + c sends on channel c, at an amount of " + ends.get(0) + " to " + ends.get(1) + " mW")
                .orElse("1 + " + band.powersMw().size() + " * c + l sends on channel c at entry l of " + band.powersMw()
                        + " mW");
        return new Meaning(String.join("; then ", state), "0 is silence, and " + sends + "; all count from 0");
    }
}
