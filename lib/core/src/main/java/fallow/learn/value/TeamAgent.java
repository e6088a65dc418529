package fallow.learn.value;

import fallow.env.AgentContext;
import fallow.env.Environment;
import fallow.env.LocalView;
import fallow.env.TeamEffects;
import fallow.learn.Inputs;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** One user of a team. It learns from each action's effect on the sum of rewards, in place of its own reward. */
final class TeamAgent extends QAgent {
    private final TeamEffects simulator;
    private final boolean fair;
    private final boolean cautious;
    private final double[] weights;
    private final float[] effects;
    private final boolean[] closed;
    private final Caution caution = new Caution();

    TeamAgent(QLearning learner, AgentContext user, Shared shared, int row, Inputs inputs, RandomGenerator exploring) {
        super(shared, row, inputs, learner.explorationIn(unitOfValues(learner, user)), exploring);
        simulator = user.capability(TeamEffects.class);
        fair = learner.objective() == Objective.FAIR;
        cautious = learner.learning().cautious();
        weights = new double[user.users()];
        Arrays.fill(weights, 1);
        effects = new float[shared.task().actions()];
        closed = new boolean[effects.length];
    }

    private static double unitOfValues(QLearning learner, AgentContext user) {
        return learner.learning().scaleRewards()
                ? 1
                : user.capability(TeamEffects.class).usualEffect();
    }

    /** The loop calls this or {@link #act}, which calls it too, before every slot. */
    @Override
    public void watch(LocalView seen) {
        super.watch(seen);
        boolean allOpen = !trainer.training() || seen.allAllowed();
        for (int action = 0; action < closed.length; action++) {
            closed[action] = !allOpen && !seen.allowed(action);
        }
    }

    @Override
    void remember(float[] from, int action, double reward, float[] to, LocalView next) {
        if (fair) {
            Objective.weighByTurn(next.user(), next.slot() - 1, weights);
        }
        simulator.writeEffects(next.user(), weights, effects);
        if (cautious && action != Environment.NO_ACTION && trainer.explorationLeft() == 0) {
            caution.add(effects[action]);
        }
        caution.weighLosses(effects);
        // What a closed action would have done says nothing of what it does when it is open.
        for (int each = 0; each < closed.length; each++) {
            effects[each] = closed[each] ? Float.NaN : effects[each];
        }
        trainer.remember(from, effects, to, next);
    }

    /** A fair team's inputs end with whose turn it is, as one 1 among 0s. */
    static Inputs withTurn(Inputs inputs, int users) {
        int first = inputs.size();
        return Inputs.of(first + users, (seen, into) -> {
            inputs.advance(seen, into);
            Arrays.fill(into, first, first + users, 0);
            into[first + seen.slot() % users] = 1;
        });
    }
}
