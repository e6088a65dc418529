package fallow.learn.policy;

import fallow.learn.value.QFunction;

/**
 * An actor and its critic as a Q-function, so that Q-learning's memory, target and update train the critic. The last
 * entry of an observation is the level of the amount.
 *
 * @param actorChooses whether the actor's level takes the place of the given one, as in acting and in the target
 */
record DdpgFunction(Networks networks, boolean actorChooses) implements QFunction {
    @Override
    public DdpgUpdate batch(int steps, int batch) {
        return new DdpgUpdate(networks, batch, actorChooses);
    }

    /** Q-learning copies a function only to make its target. */
    @Override
    public QFunction copy() {
        return new DdpgFunction(
                new Networks(networks.actor().copy(), networks.critic().copy()), true);
    }

    @Override
    public void copyFrom(QFunction original) {
        Networks source = ((DdpgFunction) original).networks;
        networks.actor().copyFrom(source.actor());
        networks.critic().copyFrom(source.critic());
    }

    @Override
    public float[] parameters() {
        return networks.parameters();
    }

    @Override
    public void setParameters(float[] values) {
        networks.setParameters(values);
    }
}
