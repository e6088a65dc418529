package fallow.access;

import fallow.env.Agent;
import fallow.env.AgentContext;
import fallow.env.LocalView;
import fallow.env.Loop;
import fallow.env.Schedule;
import fallow.experiment.Progress;
import fallow.experiment.RunContext;
import fallow.input.BadInputException;
import fallow.learn.ClashPenalty;
import fallow.learn.value.Actor;
import fallow.learn.value.InputScale;
import fallow.learn.value.NetworkQ;
import fallow.learn.value.QFunction;
import fallow.learn.value.QTrainer;
import fallow.learn.value.ScaledInputs;
import java.util.List;
import java.util.stream.IntStream;

/** What DQSA adds to Q-learning: one memory for all users' episodes, echoes, a collision penalty, and validation. */
final class DqsaTrainer {
    private static final int CHECKPOINTS = 50;

    private final Dqsa dqsa;
    private final Contention net;
    private final List<AgentContext> users;
    private final int episodes;
    private final NetworkQ plain;
    private final QFunction function;
    private final QTrainer trainer;
    private final Actor actor;
    private final double collisionPenalty;
    private final int echoSlots;
    private double alpha;
    private double beta;
    private double echo;
    private int episodesDone;
    private float[] best = new float[0];
    private double bestScore = Double.NEGATIVE_INFINITY;

    DqsaTrainer(Dqsa dqsa, NetworkQ plain, List<AgentContext> users) {
        this.dqsa = dqsa;
        this.plain = plain;
        this.users = users;
        AgentContext first = users.get(0);
        net = first.simulator(AccessEnvironment.class).net;
        if (first.spaces().stateSize() != net.spaces().stateSize()) {
            throw new BadInputException("dqsa is defined on its own 2K + 2 inputs, and takes no others");
        }
        function = new ScaledInputs(plain, new InputScale(constantInputs(net), 1));
        episodes = first.trainingSlots() / net.episodeSlots();
        trainer = new QTrainer(
                function,
                dqsa.learning(first, users.size(), usualGamma()),
                Dqsa.task(first, users.size()),
                first.random("replay"));
        actor = new Actor(function, users.size());
        collisionPenalty = dqsa.collisionPenalty().orElseGet(this::usualCollisionPenalty);
        int turnSlots = (net.users() + net.channels() - 1) / net.channels();
        echoSlots = dqsa.exploration()
                .echoSlots()
                .orElse(net.objective() == AccessObjective.PROPORTIONAL_FAIR ? turnSlots : 1);
        explore(0);
        if (echo > 0) {
            first.noteAid("echoes");
        }
        if (dqsa.validationEpisodes() > 0) {
            first.noteAid("best checkpoint");
        }
    }

    List<? extends Agent<?>> agents() {
        return IntStream.range(0, users.size())
                .mapToObj(row -> ClashPenalty.on(new Trainee(row), users.get(row), collisionPenalty))
                .toList();
    }

    /** The K capacities are always 1, and would drown the two inputs that are not 0. So training takes them out. */
    private static float[] constantInputs(Contention net) {
        var constants = new float[net.spaces().stateSize()];
        new AccessEnvironment(net, new Schedule(0, 0, net.episodeSlots())).writeState(0, constants);
        return constants;
    }

    /**
     * With a long horizon it pays a competitive user to jam a held channel in the hope of taking it over. A shared
     * reward carries the other users' noise, which a short one keeps small.
     */
    private double usualGamma() {
        return net.objective() == AccessObjective.COMPETITIVE ? 0.75 : 0.5;
    }

    /**
     * By its own rate alone a user loses nothing in a collision, and so learns to send in most slots. In a crowd,
     * untrained users get so few packets through that a shared reward gives them no lead either.
     */
    private double usualCollisionPenalty() {
        return switch (net.objective()) {
            case COMPETITIVE -> 1.0;
            case SUM_RATE -> 0.25;
            case PROPORTIONAL_FAIR -> net.users() > 4 * net.channels() ? 0.5 : 0.0;
        };
    }

    /** Sets the exploration for the episode that starts when a share of the training is done. */
    private void explore(double share) {
        Dqsa.Exploration plan = dqsa.exploration();
        double along = share < 1 ? share / plan.exploreShare() : Double.POSITIVE_INFINITY;
        double left = Math.max(0, 1 - along);
        alpha = plan.startAlpha() * left;
        beta = plan.finalBeta() + (plan.startBeta() - plan.finalBeta()) * left;
        echo = plan.echo() * Math.min(1, Math.max(0, 1.2 - along) / 0.4);
    }

    private void endEpisode() {
        long done = ++episodesDone;
        if (2 * done > episodes && done * CHECKPOINTS / episodes > (done - 1) * CHECKPOINTS / episodes) {
            double score = validate();
            best = score >= bestScore ? function.parameters() : best;
            bestScore = Math.max(score, bestScore);
        }
        if (done == episodes) {
            plain.setParameters(best);
            actor.use(plain);
        }
        explore((double) done / episodes);
    }

    /** The objective that the network reaches without exploration. It swings, since all users change at once. */
    private double validate() {
        RunContext run = users.get(0).run();
        int slots = run.budget().shortened(dqsa.validationEpisodes()) * net.episodeSlots();
        var apart = new RunContext(run.random("validation", episodesDone).nextLong(), run.budget(), Progress.NONE);
        var environment = new AccessEnvironment(net, new Schedule(0, slots, net.episodeSlots()));
        double score = 0;
        try (var loop = new Loop(environment, apart, tested -> dqsa.running(function, tested))) {
            while (!environment.cut()) {
                loop.step();
                score += environment.ended() ? environment.objective() : 0;
            }
        }
        return score;
    }

    /** One user, which hands its episode to the common memory when that is whole. */
    private final class Trainee extends DqsaAgent {
        private final boolean last;
        private final float[][] states;
        private final int[] actions = new int[net.episodeSlots()];
        private final double[] rewards = new double[net.episodeSlots()];
        private int slot;

        Trainee(int row) {
            super(dqsa, DqsaTrainer.this.function, actor, row, users.get(row));
            last = row == users.size() - 1;
            states = new float[net.episodeSlots() + 1][state.length];
        }

        @Override
        public void startEpisode(LocalView first) {
            super.startEpisode(first);
            slot = 0;
            first.writeState(states[0]);
        }

        /**
         * Among users without habits an acknowledgement predicts nothing, and learning stays at ALOHA. So early in
         * training a user often repeats its action of {@code echoSlots} ago: it holds a channel, or returns in turn.
         */
        @Override
        public int act(LocalView seen) {
            if (!seen.allAllowed()) {
                throw new BadInputException("dqsa is defined without a mask, and so takes no back-off");
            }
            int drawn = draw(alpha, beta);
            return echo > 0 && slot >= echoSlots && random.nextDouble() < echo ? actions[slot - echoSlots] : drawn;
        }

        @Override
        public void outcome(int action, double reward, LocalView next) {
            super.outcome(action, reward, next);
            if (!trainer.training()) {
                return;
            }
            actions[slot] = action;
            rewards[slot] = reward;
            System.arraycopy(state, 0, states[++slot], 0, state.length);
            for (int past = 0; slot == actions.length && past < slot; past++) {
                trainer.remember(states[past], actions[past], rewards[past], states[past + 1], next);
            }
            trainer.endSlot();
            if (last && slot == actions.length) {
                endEpisode();
            }
        }

        /** After training the plain network holds the best checkpoint, with the inputs' scaling already worked in. */
        @Override
        public float[] parameters() {
            return episodesDone < episodes ? super.parameters() : plain.parameters();
        }

        @Override
        public void setParameters(float[] parameters) {
            trainer.setParameters(parameters);
        }
    }
}
