package fallow.learn;

import fallow.env.Agent;
import fallow.env.LocalView;

/** An agent that is another one, but for what it overrides. */
public abstract class ForwardingAgent<V extends LocalView> implements Agent<V> {
    protected Agent<V> inner;

    protected ForwardingAgent(Agent<V> inner) {
        this.inner = inner;
    }

    @Override
    public int act(V seen) {
        return inner.act(seen);
    }

    @Override
    public double amount(V seen) {
        return inner.amount(seen);
    }

    @Override
    public void watch(V seen) {
        inner.watch(seen);
    }

    @Override
    public void outcome(int action, double reward, V next) {
        inner.outcome(action, reward, next);
    }

    @Override
    public void startEpisode(V first) {
        inner.startEpisode(first);
    }

    @Override
    public long updates() {
        return inner.updates();
    }

    @Override
    public float[] parameters() {
        return inner.parameters();
    }

    @Override
    public void setParameters(float[] values) {
        inner.setParameters(values);
    }

    @Override
    public void close() {
        inner.close();
    }
}
