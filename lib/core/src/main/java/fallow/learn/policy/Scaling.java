package fallow.learn.policy;

import fallow.env.Spaces;
import fallow.learn.value.InputScale;
import org.jspecify.annotations.Nullable;

/** Puts the inputs of an actor and its critic under an {@link InputScale}, if the first slots call for one. */
final class Scaling {
    private static final int SURVEY_SLOTS = 256;

    private final Networks networks;
    private final boolean anySize;
    private InputScale.@Nullable Survey survey;
    private @Nullable InputScale scale;
    private boolean pretrained;

    Scaling(Networks networks, Spaces spaces) {
        this.networks = networks;
        anySize = !spaces.has(Spaces.Trait.UNIT_INPUTS);
        survey = new InputScale.Survey(networks.actor().inputs(), anySize);
    }

    boolean surveying() {
        return survey != null;
    }

    /** Notes the inputs that follow a slot, counted from 0. */
    void see(int slot, float[] plain) {
        if (survey != null && slot < SURVEY_SLOTS) {
            survey.add(plain);
        }
    }

    /** What the networks are to be shown: the plain inputs themselves, or the spare array with their scaled form. */
    float[] shown(float[] plain, float[] spare) {
        if (scale == null) {
            return plain;
        }
        scale.apply(plain, spare);
        return spare;
    }

    /** Takes up the survey's scale, once so many slots have been played that it is done. */
    void settle(int slots) {
        if (survey != null && slots >= SURVEY_SLOTS) {
            scale = survey.scale().orElse(null);
            survey = null;
            // Fresh weights suit inputs of about 1, and so the scaled form of inputs of any size. Others are converted.
            if (scale != null && (pretrained || !anySize)) {
                scale.adapt(networks.actor());
                scale.adapt(networks.critic());
            }
        }
    }

    /** Those of networks that give the same for inputs without any scale. */
    float[] parameters() {
        return (scale == null ? networks : new Networks(scale.plain(networks.actor()), scale.plain(networks.critic())))
                .parameters();
    }

    void setParameters(float[] values) {
        networks.setParameters(values);
        pretrained = true;
    }
}
