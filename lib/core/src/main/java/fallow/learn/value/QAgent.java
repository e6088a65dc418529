package fallow.learn.value;

import fallow.env.Agent;
import fallow.env.Environment;
import fallow.env.LocalView;
import fallow.learn.Inputs;
import java.util.random.RandomGenerator;

/**
 * One user of {@link QLearning}: the paper's Algorithm 1, or with a recurrent function its Algorithm 2. It explores and
 * learns for its training slots, and then takes the action of the highest value.
 */
class QAgent implements Agent<LocalView> {
    /**
     * One Q-function at work, for one user or for all who share it.
     *
     * @param skipsWaits whether a transition leads to its user's next decision, over any slots in which that is
     *     inactive. Otherwise an episode could finish unnoticed in one of them
     */
    record Shared(QTask task, QTrainer trainer, Actor actor, boolean skipsWaits) {}

    final QTrainer trainer;
    private final Actor actor;
    private final int row;
    private final boolean recurrent;
    private final boolean skipsWaits;
    private final Inputs inputs;
    private final Exploration exploration;
    private final RowChoice choice;
    private final float[] before;
    private final float[] now;
    private int taken = Environment.NO_ACTION;
    private double earned;

    QAgent(Shared shared, int row, Inputs inputs, Exploration exploration, RandomGenerator exploring) {
        trainer = shared.trainer;
        actor = shared.actor;
        this.row = row;
        recurrent = shared.task.steps() > 1;
        skipsWaits = shared.skipsWaits;
        this.inputs = inputs;
        this.exploration = exploration;
        choice = new RowChoice(shared, row, exploring);
        before = new float[inputs.size()];
        now = new float[inputs.size()];
    }

    @Override
    public void startEpisode(LocalView first) {
        taken = Environment.NO_ACTION;
        actor.forget();
        inputs.start(first, now);
        actor.show(row, now);
    }

    @Override
    public int act(LocalView seen) {
        choice.offerTo(seen);
        int action = trainer.training() ? exploration.choose(choice) : choice.best();
        watch(seen);
        return action;
    }

    /** A recurrent function must be shown every slot, also one in which its values were not needed. */
    @Override
    public void watch(LocalView seen) {
        if (recurrent) {
            actor.watch();
        }
    }

    @Override
    public void outcome(int action, double reward, LocalView next) {
        if (action != Environment.NO_ACTION || !skipsWaits) {
            System.arraycopy(now, 0, before, 0, now.length);
            taken = action;
            earned = reward;
        }
        inputs.advance(next, now);
        actor.show(row, now);
        if (trainer.training()) {
            if (!skipsWaits || (taken != Environment.NO_ACTION && (next.active() || next.finished()))) {
                remember(before, taken, earned, now, next);
            }
            trainer.endSlot();
            actor.use(trainer.function());
        }
    }

    void remember(float[] from, int action, double reward, float[] to, LocalView next) {
        trainer.remember(from, action, reward, to, next);
    }

    @Override
    public long updates() {
        return trainer.updates();
    }

    @Override
    public float[] parameters() {
        return trainer.function().parameters();
    }

    @Override
    public void setParameters(float[] values) {
        trainer.setParameters(values);
    }
}
