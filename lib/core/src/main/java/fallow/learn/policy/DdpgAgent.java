package fallow.learn.policy;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.env.Spaces;
import fallow.learn.Inputs;
import fallow.learn.value.QTrainer;
import java.util.SplittableRandom;

/** One user of {@link Ddpg}. The networks know an amount as a level: from −1, the least, to 1, the most. */
final class DdpgAgent implements Agent<LocalView> {
    /** The noise at the start, as a share of the range: enough to try all of it. */
    private static final double FIRST_NOISE = 0.5;

    private final Ddpg settings;
    private final Spaces.Range range;
    private final Inputs shown;
    private final int actions;
    private final Networks networks;
    private final DdpgUpdate chooser;
    private final QTrainer trainer;
    private final SplittableRandom random;

    /** The critic's inputs, in the last slot and in the coming one. */
    private float[] before;

    private float[] now;
    private float level;

    DdpgAgent(Ddpg settings, AgentContext user) {
        this.settings = settings;
        range = Ddpg.range(user.spaces());
        shown = settings.inputs(user.spaces());
        actions = user.spaces().allowedActions();
        networks = settings.networks(shown.size(), actions, user.random("weights"));
        chooser = new DdpgFunction(networks, true).batch(1, 1);
        before = new float[shown.size() + 1];
        now = new float[shown.size() + 1];
        random = user.random("learning");
        var task = new QTrainer.Task(now.length, actions, 1, QTrainer.Experience.OWN_ACTIONS, user.trainingSlots());
        trainer = new QTrainer(new DdpgFunction(networks, false), settings.learning(), task, random.split());
    }

    @Override
    public void startEpisode(LocalView first) {
        shown.start(first, now);
    }

    @Override
    public int act(LocalView seen) {
        chooser.observations().setRow(0, now, 0);
        int best = chooser.values(false).argMax(0);
        level = chooser.observations().get(0, shown.size());
        if (!trainer.training()) {
            return best;
        }
        double left = trainer.explorationLeft();
        double noise = 2 * Math.max(settings.noise(), FIRST_NOISE * left) * random.nextGaussian();
        level = DdpgUpdate.inRange((float) (level + noise));
        return random.nextDouble() < Math.max(settings.finalEpsilon(), left) ? random.nextInt(actions) : best;
    }

    @Override
    public double amount(LocalView seen) {
        return range.at((level + 1.0) / 2);
    }

    @Override
    public void outcome(int action, double reward, LocalView next) {
        float[] spare = before;
        before = now;
        now = spare;
        shown.advance(next, before, now);
        if (trainer.training()) {
            before[shown.size()] = level;
            trainer.remember(before, action, reward, now);
            trainer.endSlot();
        }
    }

    @Override
    public long updates() {
        return trainer.updates();
    }

    @Override
    public float[] parameters() {
        return networks.parameters();
    }

    @Override
    public void setParameters(float[] values) {
        trainer.setParameters(values);
    }
}
