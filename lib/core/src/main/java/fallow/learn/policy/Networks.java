package fallow.learn.policy;

import fallow.input.BadInputException;
import fallow.nn.Dense;
import fallow.nn.Network;
import java.util.Arrays;
import java.util.List;

/** One user's two networks. */
record Networks(Network actor, Network critic) {
    /** The design of each. */
    static List<Dense> layers(int hidden, int outputs) {
        return List.of(Dense.tanh(hidden), Dense.tanh(hidden), Dense.linear(outputs));
    }

    /** The actor's, and then the critic's. */
    float[] parameters() {
        float[] first = actor.parameters();
        float[] second = critic.parameters();
        float[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }

    void setParameters(float[] values) {
        int ofActor = actor.parameters().length;
        int count = ofActor + critic.parameters().length;
        if (values.length != count) {
            throw new BadInputException("this actor and critic have " + count + " weights, not " + values.length);
        }
        actor.setParameters(Arrays.copyOf(values, ofActor));
        critic.setParameters(Arrays.copyOfRange(values, ofActor, count));
    }
}
