package fallow.learn.policy;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.env.Spaces;
import fallow.learn.BackOff;
import fallow.learn.Inputs;
import fallow.learn.value.Actor;
import fallow.learn.value.QTask;
import fallow.learn.value.QTrainer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One user of {@link Ddpg}. The networks know an amount as a level: from −1, the least, to 1, the most. */
final class DdpgAgent implements Agent<LocalView> {
    /** The noise at the start, as a share of the range: enough to try all of it. */
    private static final double FIRST_NOISE = 0.5;

    /** One actor and critic at work, for one user or for all who share them. */
    private record Shared(Networks networks, Scaling scaling, QTrainer trainer, Actor actor, int users) {}

    private final Ddpg settings;
    private final Spaces.Range range;
    private final Inputs inputs;
    private final int actions;
    private final boolean scalesInputs;
    private final Shared shared;
    private final int row;
    private final SplittableRandom random;

    /** The critic's inputs in the last slot and, plain and scaled, in the coming one. Each ends with the level. */
    private final float[] before;

    private final float[] plain;
    private final float[] scaled;
    private float level;

    private DdpgAgent(Ddpg settings, AgentContext user, Shared shared, int row, SplittableRandom random) {
        this.settings = settings;
        this.shared = shared;
        this.row = row;
        this.random = random;
        range = Ddpg.range(user.spaces());
        inputs = settings.inputs(user.spaces()).notedFor(user);
        actions = user.spaces().allowedActions();
        scalesInputs = !user.spaces().has(Spaces.Trait.UNIT_INPUTS);
        before = new float[inputs.size() + 1];
        plain = new float[before.length];
        scaled = new float[before.length];
    }

    /** The agents of users who all run one actor and critic. */
    static Stream<Agent<LocalView>> sharing(Ddpg settings, List<AgentContext> users) {
        AgentContext first = users.get(0);
        int features = settings.inputs(first.spaces()).size();
        Networks networks = settings.networks(features, first.spaces().allowedActions(), first.random("weights"));
        List<SplittableRandom> streams =
                users.stream().map(user -> user.random("learning")).toList();
        var task = QTask.of(first, users.size(), features + 1, 1, QTask.Experience.OWN_ACTIONS, first.trainingSlots());
        var shared = new Shared(
                networks,
                new Scaling(networks, first.spaces()),
                new QTrainer(
                        new DdpgFunction(networks, false),
                        settings.learning(first),
                        task,
                        streams.get(0).split()),
                new Actor(new DdpgFunction(networks, true), users.size()),
                users.size());
        return IntStream.range(0, users.size())
                .mapToObj(row -> BackOff.asSet(
                        new DdpgAgent(settings, users.get(row), shared, row, streams.get(row)),
                        users.get(row),
                        settings.backOff()));
    }

    @Override
    public void startEpisode(LocalView first) {
        inputs.start(first, plain);
        shared.actor.show(row, shown());
    }

    @Override
    public int act(LocalView seen) {
        int best = Actor.best(shared.actor.values(row, seen), row);
        level = shared.actor.observations().get(row, inputs.size());
        if (!shared.trainer.training()) {
            return best;
        }
        double left = shared.trainer.explorationLeft();
        double noise = 2 * Math.max(settings.noise(), FIRST_NOISE * left) * random.nextGaussian();
        level = DdpgUpdate.inRange((float) (level + noise));
        return random.nextDouble() < Math.max(settings.finalEpsilon(), left)
                ? Actor.anyAction(actions, seen, random)
                : best;
    }

    @Override
    public double amount(LocalView seen) {
        return range.at((level + 1.0) / 2);
    }

    @Override
    public void outcome(int action, double reward, LocalView next) {
        System.arraycopy(shown(), 0, before, 0, before.length);
        before[inputs.size()] = level;
        inputs.advance(next, plain);
        if (shared.trainer.training()) {
            if (scalesInputs && shared.scaling.surveying()) {
                survey(next.slot());
            } else {
                shared.trainer.remember(before, action, reward, shown(), next);
            }
            shared.trainer.endSlot();
        }
        shared.actor.show(row, shown());
    }

    /** The memory holds scaled inputs, so it stays empty until the scale is known. */
    private void survey(int slots) {
        shared.scaling.see(slots - 1, plain);
        if (row == shared.users - 1) {
            shared.scaling.settle(slots);
            // The frozen target must follow networks that were converted.
            shared.trainer.setParameters(shared.networks.parameters());
        }
    }

    private float[] shown() {
        return shared.scaling.shown(plain, scaled);
    }

    @Override
    public long updates() {
        return shared.trainer.updates();
    }

    @Override
    public float[] parameters() {
        return shared.scaling.parameters();
    }

    @Override
    public void setParameters(float[] values) {
        shared.scaling.setParameters(values);
        shared.trainer.setParameters(values);
    }
}
