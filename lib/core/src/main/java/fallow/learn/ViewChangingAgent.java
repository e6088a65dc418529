package fallow.learn;

import fallow.env.Agent;
import fallow.env.LocalView;
import org.jspecify.annotations.Nullable;

/** An agent that is another one, which is shown a changed view of its user. */
public abstract class ViewChangingAgent<V extends LocalView> extends ForwardingAgent<V> {
    private @Nullable V shown;

    protected ViewChangingAgent(Agent<V> inner) {
        super(inner);
    }

    /** A live copy of the view, by {@link LocalView#showing} or {@link LocalView#allowing}. It is asked for once. */
    protected abstract LocalView changed(V view);

    @Override
    public void startEpisode(V first) {
        super.startEpisode(shown(first));
    }

    @Override
    public int act(V seen) {
        return super.act(shown(seen));
    }

    @Override
    public double amount(V seen) {
        return super.amount(shown(seen));
    }

    @Override
    public void watch(V seen) {
        super.watch(shown(seen));
    }

    @Override
    public void outcome(int action, double reward, V next) {
        super.outcome(action, reward, shown(next));
    }

    @SuppressWarnings("unchecked") // a copy has its original's class
    private V shown(V view) {
        if (shown == null) {
            shown = (V) changed(view);
        }
        return shown;
    }
}
