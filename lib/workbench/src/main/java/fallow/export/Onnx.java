package fallow.export;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import fallow.env.SlottedScenario.Meaning;
import fallow.env.Spaces;
import fallow.experiment.Provenance;
import fallow.input.BadInputException;
import fallow.input.FileAccess;
import fallow.input.Require;
import fallow.learn.Blueprint;
import fallow.learn.TrainedAgents;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes trained agents as files that need only ONNX Runtime. */
public final class Onnx {
    /** The version of the file format that goes with {@link Graph#OPERATOR_SET}. */
    private static final int IR_VERSION = 7;

    private Onnx() {}

    /**
     * Writes {@code user_0.onnx} and so on, or that one alone where all users share a network, and gives their paths. If
     * one agent is refused, none is written.
     */
    public static List<Path> export(TrainedAgents agents, Path typed) {
        Path folder = FileAccess.expanded(typed);
        Map<Path, ModelProto> models = new LinkedHashMap<>();
        for (int user = 0; user < agents.count(); user++) {
            try {
                models.put(file(folder, user), model(agents, user));
            } catch (BadInputException fault) {
                throw fault.within("the agent of user " + user + " cannot be exported");
            }
        }
        Path leftOver = file(folder, agents.count());
        if (Files.exists(leftOver)) {
            throw new BadInputException(
                            "it is of other agents, and would be taken for one of these; use another folder")
                    .within(leftOver);
        }
        models.forEach((file, model) -> FileAccess.writeAtomically(file, model::writeTo));
        return List.copyOf(models.keySet());
    }

    private static Path file(Path folder, int user) {
        return folder.resolve("user_" + user + ".onnx");
    }

    private static ModelProto model(TrainedAgents agents, int user) {
        Blueprint.Setting setting = agents.setting(user);
        GraphProto graph = AgentGraph.of(agents.blueprint(user), setting, user);
        var model = ModelProto.newBuilder()
                .setIrVersion(IR_VERSION)
                .setProducerName("Fallow")
                .setProducerVersion(Provenance.libraryVersion())
                .setDocString("Agent " + user + " of " + agents + ". Run it in every slot, also with nothing to send.")
                .setGraph(graph);
        for (ValueInfoProto tensor : Stream.concat(graph.getInputList().stream(), graph.getOutputList().stream())
                .toList()) {
            model.addMetadataPropsBuilder().setKey(tensor.getName()).setValue(inWords(tensor.getName(), setting));
        }
        model.addOpsetImportBuilder().setVersion(Graph.OPERATOR_SET);
        return model.build();
    }

    private static String inWords(String tensor, Blueprint.Setting setting) {
        Spaces spaces = setting.spaces();
        String seeManual = "as the manual's page on the environment gives it for this system";
        Meaning meaning = setting.meaning().orElse(new Meaning("the state, " + seeManual, "the action, " + seeManual));
        return switch (tensor) {
            case "observation" ->
                "The first " + spaces.stateSize() + " entries: " + meaning.state() + ". The next " + spaces.actions()
                        + ": a 1 at the user's action in the last slot, or none if it had nothing to send or an episode"
                        + " starts. Then 1 if its transmission got through, and 1 if another user was on its channel.";
            case "action" -> "For the coming slot: " + meaning.actions() + ".";
            case "amount" ->
                spaces.amount()
                        .map(range -> "Goes with the action, from " + Require.plain(range.least()) + " to "
                                + Require.plain(range.most()) + ".")
                        .orElseThrow();
            case "mask" -> "For each action, 1 if it is allowed in the coming slot, and else 0.";
            case "user" -> "This user's number, from 0. Users with the same number would back off alike.";
            case "random" -> "Uniform from 0 to below 1, and drawn anew for each slot and each user.";
            case "memory" -> "Zeros at the start of each episode, and then the last slot's next_memory.";
            case "next_memory" -> "The next slot's memory.";
            default -> throw new IllegalArgumentException(tensor);
        };
    }
}
