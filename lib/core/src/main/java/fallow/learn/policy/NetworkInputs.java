package fallow.learn.policy;

import fallow.env.LocalView;
import fallow.learn.Inputs;
import fallow.learn.value.InputScale;
import org.jspecify.annotations.Nullable;

/** A user's {@link Inputs} as its networks get them: under an {@link InputScale}, if its first slots call for one. */
final class NetworkInputs {
    private static final int SURVEY_SLOTS = 256;

    private final Inputs inputs;
    private final float[] plain;
    private final float[] scaled;
    private InputScale.@Nullable Survey survey;
    private @Nullable InputScale scale;

    NetworkInputs(Inputs inputs) {
        this.inputs = inputs;
        plain = new float[inputs.size()];
        scaled = new float[inputs.size()];
        survey = new InputScale.Survey(inputs.size());
    }

    void start(LocalView first) {
        inputs.start(first, plain);
    }

    void advance(LocalView next) {
        inputs.advance(next, plain, plain);
        if (survey != null && next.slot() <= SURVEY_SLOTS) {
            survey.add(plain);
        }
    }

    /** Of the coming slot. */
    float[] values() {
        if (scale == null) {
            return plain;
        }
        scale.apply(plain, scaled);
        return scaled;
    }

    /** Between two rollouts, once the survey is done, moves the networks to its scale. They give the same as before. */
    void settle(int slot, Networks networks) {
        if (survey != null && slot >= SURVEY_SLOTS) {
            survey.scale().ifPresent(found -> {
                found.adapt(networks.actor());
                found.adapt(networks.critic());
                scale = found;
            });
            survey = null;
        }
    }

    /** Networks that give the same for inputs without any scale. */
    Networks plain(Networks networks) {
        return scale == null ? networks : new Networks(scale.plain(networks.actor()), scale.plain(networks.critic()));
    }
}
