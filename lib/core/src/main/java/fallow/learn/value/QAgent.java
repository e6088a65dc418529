package fallow.learn.value;

import fallow.env.Agent;
import fallow.env.LocalView;
import fallow.learn.Inputs;
import java.util.random.RandomGenerator;

/**
 * One user of {@link QLearning}: the paper's Algorithm 1, or with a recurrent function its Algorithm 2. It explores and
 * learns for its training slots, and then takes the action of the highest value.
 */
class QAgent implements Agent<LocalView> {
    /** One Q-function at work, for one user or for all who share it. */
    record Shared(QTask task, QTrainer trainer, Actor actor) {}

    final QTrainer trainer;
    private final Actor actor;
    private final int row;
    private final boolean recurrent;
    private final Inputs inputs;
    private final Exploration exploration;
    private final RowChoice choice;
    private final float[] before;
    private final float[] now;

    QAgent(Shared shared, int row, Inputs inputs, Exploration exploration, RandomGenerator exploring) {
        trainer = shared.trainer;
        actor = shared.actor;
        this.row = row;
        recurrent = shared.task.steps() > 1;
        this.inputs = inputs;
        this.exploration = exploration;
        choice = new RowChoice(shared, row, exploring);
        before = new float[inputs.size()];
        now = new float[inputs.size()];
    }

    @Override
    public void startEpisode(LocalView first) {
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
        System.arraycopy(now, 0, before, 0, now.length);
        inputs.advance(next, now);
        actor.show(row, now);
        if (trainer.training()) {
            remember(before, action, reward, now, next);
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
