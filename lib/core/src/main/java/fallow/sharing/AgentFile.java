package fallow.sharing;

import com.fasterxml.jackson.databind.JsonNode;
import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.input.Json;
import fallow.input.Require;
import fallow.rl.NetworkQ;
import fallow.rl.QFunction;
import fallow.rl.TableQ;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The file of {@link TrainedAgents}: JSON, with each user's weights as Base64 of little-endian 32-bit floats.
 *
 * @param weights by user, in the order of {@link fallow.nn.Network#parameters} or {@link TableQ#parameters}
 */
record AgentFile(String format, int version, Learner learner, Shape shape, List<byte[]> weights) {
    private static final String FORMAT = "fallow-agents";
    private static final int VERSION = 1;

    static void write(TrainedAgents agents, Path file) {
        if (agents.learner.model() instanceof QModel.Own) {
            throw new BadInputException(
                    file + ": a Q-function of your own is saved by its own means; see function(user)");
        }
        List<byte[]> weights = agents.functions.stream().map(AgentFile::bytes).toList();
        // Base64 takes four characters for three bytes, and a file that could not be read back is not written.
        long characters =
                weights.stream().mapToLong(bytes -> bytes.length / 3 * 4L + 100).sum();
        if (characters > Json.MAX_FILE_BYTES - 10_000) {
            throw new BadInputException(file + ": these agents need " + (characters >> 20)
                    + " MB; a file holds at most " + (Json.MAX_FILE_BYTES >> 20));
        }
        JsonNode tree = Json.tree(new AgentFile(FORMAT, VERSION, agents.learner, agents.shape, weights));
        FileAccess.writeAtomically(file, (tree.toPrettyString() + "\n").getBytes(StandardCharsets.UTF_8));
    }

    static TrainedAgents read(Path file) {
        JsonNode tree = Json.read(file);
        try {
            if (!tree.path("format").asText().equals(FORMAT)) {
                throw new BadInputException("this is no file of trained agents");
            } else if (tree.path("version").asInt() != VERSION) {
                throw Require.refusal("version", tree.path("version"), VERSION + "; a later one needs a later Fallow");
            }
            return Json.bind(tree, AgentFile.class, FileAccess.folderOf(file)).agents();
        } catch (IllegalArgumentException fault) {
            throw new BadInputException(file + ": " + fault.getMessage(), fault);
        }
    }

    private TrainedAgents agents() {
        Require.between("the number of users' weights", weights.size(), shape.users(), shape.users());
        return new TrainedAgents(
                learner, shape, weights.stream().map(this::function).toList());
    }

    private static byte[] bytes(QFunction function) {
        float[] values =
                function instanceof NetworkQ net ? net.network().parameters() : ((TableQ) function).parameters();
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(values);
        return bytes.array();
    }

    private QFunction function(byte[] bytes) {
        int features = learner.objective().features(shape);
        float[] values = new float[bytes.length / Float.BYTES];
        // Checked first, so that a damaged file cannot ask for a network larger than itself.
        if (!(learner.model() instanceof QModel.Table)
                && learner.model().weights(features, shape.actions()) > values.length) {
            throw new BadInputException("a user has only " + values.length + " weights, too few for its network");
        }
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().get(values);
        for (float value : values) {
            if (!Float.isFinite(value)) {
                throw new BadInputException("a weight is " + value);
            }
        }
        QFunction function = learner.model().create(features, shape.actions(), new SplittableRandom(0));
        if (function instanceof NetworkQ net) {
            net.network().setParameters(values);
        } else {
            ((TableQ) function).setParameters(values);
        }
        return function;
    }
}
