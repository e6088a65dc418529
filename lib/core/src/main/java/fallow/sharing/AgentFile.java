package fallow.sharing;

import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.input.Floats;
import fallow.input.Json;
import fallow.input.Require;
import fallow.rl.NetworkQ;
import fallow.rl.QFunction;
import fallow.rl.TableQ;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The file of {@link TrainedAgents}: JSON, with each user's weights as {@link Floats}.
 *
 * @param weights by user, in the order of {@link fallow.nn.Network#parameters} or {@link TableQ#parameters}
 */
record AgentFile(String format, int version, Learner learner, Shape shape, List<String> weights) {
    private static final String FORMAT = "fallow-agents";
    private static final int VERSION = 1;

    static void write(TrainedAgents agents, Path file) {
        if (agents.learner.model() instanceof QModel.Own) {
            throw new BadInputException(
                    file + ": a Q-function of your own is saved by its own means; see function(user)");
        }
        List<String> weights = agents.functions.stream().map(AgentFile::encode).toList();
        Json.write(file, Json.tree(new AgentFile(FORMAT, VERSION, agents.learner, agents.shape, weights)));
    }

    static TrainedAgents read(Path file) {
        return Json.read(file, tree -> {
            if (!tree.path("format").asText().equals(FORMAT)) {
                throw new BadInputException("this is no file of trained agents");
            }
            Json.requireVersion(tree, VERSION);
            return Json.bind(tree, AgentFile.class, FileAccess.folderOf(file)).agents();
        });
    }

    private TrainedAgents agents() {
        Require.between("the number of users' weights", weights.size(), shape.users(), shape.users());
        return new TrainedAgents(
                learner, shape, weights.stream().map(this::function).toList());
    }

    private static String encode(QFunction function) {
        return Floats.encode(
                function instanceof NetworkQ net ? net.network().parameters() : ((TableQ) function).parameters());
    }

    private QFunction function(String text) {
        int features = learner.objective().features(shape);
        float[] values = Floats.decode("weights", text);
        // Checked first, so that a damaged file cannot ask for a network larger than itself.
        if (!(learner.model() instanceof QModel.Table)
                && learner.model().weights(features, shape.actions()) > values.length) {
            throw new BadInputException("a user has only " + values.length + " weights, too few for its network");
        }

        QFunction function = learner.model().create(features, shape.actions(), new SplittableRandom(0));
        if (function instanceof NetworkQ net) {
            net.network()
                    .setParameters(Floats.decode("weights", text, net.network().parameters().length));
        } else {
            ((TableQ) function).setParameters(values);
        }
        return function;
    }
}
