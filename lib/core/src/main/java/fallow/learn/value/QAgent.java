package fallow.learn.value;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.Environment;
import fallow.env.LocalView;
import fallow.env.TeamEffects;
import fallow.learn.Inputs;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One user of {@link QLearning}: the paper's Algorithms 1 and 2. It stops learning and exploring after its slots. */
final class QAgent implements Agent<LocalView> {
    private final QLearning learner;
    private final QSettings settings;
    private final QTrainer.Task task;
    private final Inputs inputs;
    private final int users;
    private final QTrainer trainer;
    private final SplittableRandom exploring;
    private final @Nullable TeamEffects team;
    private final double[] teamWeights;
    private final float[] effects;
    private final double temperature;
    private final double clashPenalty;
    private final Caution caution = new Caution();
    private QFunction function;
    private Actor actor;
    private float[] before;
    private float[] now;

    /** @param attempt tells apart the random streams of a user's {@link Tries} */
    QAgent(QLearning learner, QFunction function, AgentContext user, int trainingSlots, int attempt) {
        this.learner = learner;
        this.function = function;
        settings = learner.learning();
        task = learner.task(user, trainingSlots);
        inputs = learner.inputs(user.spaces());
        users = user.users();
        SplittableRandom random = user.random("learning " + attempt);
        exploring = random.split();
        actor = new Actor(function);
        trainer = new QTrainer(function, settings, task, random.split());
        boolean inTeam = learner.objective() != Objective.SELFISH && trainingSlots > 0;
        team = inTeam ? user.capability(TeamEffects.class) : null;
        teamWeights = new double[inTeam ? users : 0];
        Arrays.fill(teamWeights, 1);
        temperature = settings.temperature() * (settings.scaleRewards() || team == null ? 1 : team.usualEffect());
        clashPenalty = settings.clashPenalty().orElse(user.usualClashPenalty());
        effects = new float[inTeam ? task.actions() : 0];
        before = new float[task.features()];
        now = new float[task.features()];
    }

    @Override
    public void startEpisode(LocalView first) {
        actor.forget();
        inputs.start(first, now);
        learner.writeTurn(first, users, now);
    }

    @Override
    public int act(LocalView seen) {
        if (!trainer.training()) {
            return actor.best(now);
        }
        double left = trainer.explorationLeft();
        if (settings.temperature() > 0 && left > 0) {
            return Actor.softmax(actor.values(now), 0, temperature * left * left, exploring);
        } else if (exploring.nextDouble() < Math.max(settings.temperature() > 0 ? 0 : left, settings.finalEpsilon())) {
            watch(seen);
            return exploring.nextInt(task.actions());
        }
        return actor.best(now);
    }

    /** Only a recurrent function has a use for an observation that needs no action. */
    @Override
    public void watch(LocalView seen) {
        if (task.steps() > 1) {
            actor.watch(now);
        }
    }

    @Override
    public void outcome(int action, double reward, LocalView next) {
        float[] spare = before;
        before = now;
        now = spare;
        inputs.advance(next, before, now);
        learner.writeTurn(next, users, now);
        if (!trainer.training()) {
            return;
        }
        if (team == null) {
            trainer.remember(before, action, next.metAnother() ? reward - clashPenalty : reward, now);
        } else {
            writeEffects(team, action, next);
            trainer.remember(before, effects, now);
        }
        trainer.endSlot();
        if (!trainer.function().equals(function)) {
            function = trainer.function();
            actor = new Actor(function);
        }
    }

    private void writeEffects(TeamEffects simulator, int action, LocalView next) {
        if (learner.objective() == Objective.FAIR) {
            Objective.weighByTurn(next.user(), next.slot() - 1, teamWeights);
        }
        simulator.writeEffects(next.user(), teamWeights, effects);
        if (settings.cautious() && action != Environment.NO_ACTION && trainer.explorationLeft() == 0) {
            caution.add(effects[action]);
        }
        caution.weighLosses(effects);
    }

    @Override
    public long updates() {
        return trainer.updates();
    }

    @Override
    public float[] parameters() {
        return function.parameters();
    }

    @Override
    public void setParameters(float[] values) {
        trainer.setParameters(values);
    }
}
