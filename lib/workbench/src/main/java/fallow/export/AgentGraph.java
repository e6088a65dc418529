package fallow.export;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import fallow.env.Spaces;
import fallow.export.Graph.Row;
import fallow.learn.Blueprint;
import fallow.learn.History;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** One slot of a {@link Blueprint}, from the observation to the action. */
final class AgentGraph {
    /** Far below any score: a learner whose values pass 1e15 is refused as diverged. */
    private static final float CLOSED_SCORE = -1e30f;

    private final Graph graph = new Graph();
    private final Blueprint agent;
    private final Spaces spaces;
    private final Blueprint.Setting setting;
    private final int user;

    private AgentGraph(Blueprint agent, Blueprint.Setting setting, int user) {
        this.agent = agent;
        this.setting = setting;
        this.user = user;
        spaces = setting.spaces();
    }

    static GraphProto of(Blueprint agent, Blueprint.Setting setting, int user) {
        return new AgentGraph(agent, setting, user).build();
    }

    private GraphProto build() {
        Row observation = graph.input("observation", spaces.observationSize());
        Row outcome = observation.columns(spaces.stateSize(), observation.width - spaces.stateSize());
        List<Row> inputs = inputs(observation.columns(0, spaces.stateSize()), outcome);
        Optional<Row> level = agent.amount()
                .map(network ->
                        Layers.apply(graph, network, graph.joined(inputs)).clamped(-1, 1));
        level.ifPresent(inputs::add);
        Row scores = Layers.apply(graph, agent.scores(), graph.joined(inputs));
        if (setting.masked() || agent.backsOff()) {
            scores = scores.plus(graph.constant(1).minus(open(outcome)).times(graph.constant(CLOSED_SCORE)));
        }
        graph.output("action", agent.temperature() > 0 ? drawn(scores) : scores.argMax(), DataType.INT64, 1);
        level.ifPresent(found -> graph.output("amount", amount(found).flat(), DataType.FLOAT, 1));
        return graph.finish();
    }

    /** 1 for each action that the agent may take. */
    private Row open(Row outcome) {
        var ones = new float[spaces.actions()];
        Arrays.fill(ones, 1);
        Row mask = setting.masked() ? graph.input("mask", ones.length) : graph.constant(ones);
        Row open = mask.columns(0, spaces.allowedActions());
        return agent.backsOff()
                ? new BackOffMask(graph)
                        .narrowed(open, outcome, setting.shared() ? graph.input("user", 1) : graph.constant(user))
                : open;
    }

    /** As {@link History} writes them. */
    private List<Row> inputs(Row state, Row outcome) {
        Row gotThrough = outcome.columns(outcome.width - 2, 1);
        List<Row> inputs = new ArrayList<>(List.of(state));
        for (History.Layout layout : agent.histories()) {
            if (layout.seesOutcome()) {
                inputs.add(outcome);
            }
            Row slot = graph.joined(inputs);
            inputs.clear();
            inputs.add(history(slot, layout.slots()));
            if (layout.successSlots() > 0) {
                inputs.add(latestSuccess(slot, gotThrough, layout.successSlots()));
            }
        }
        if (agent.turns() > 0) {
            inputs.add(turn(agent.turns()));
        }
        return inputs;
    }

    private Row history(Row slot, int slots) {
        int width = slots * slot.width;
        if (slots <= 1) {
            return slot.columns(0, width);
        }
        return graph.remembered(width, past -> graph.joined(List.of(slot, past.columns(0, width - slot.width))));
    }

    /** The slot of the latest success, and zeros once that is so many slots old. */
    private Row latestSuccess(Row slot, Row gotThrough, int keptSlots) {
        Row one = graph.constant(1);
        Row slotsLeft =
                graph.remembered(1, left -> left.minus(one).apply("Max", gotThrough.times(graph.constant(keptSlots))));
        Row keep = slotsLeft.apply("Min", one).minus(gotThrough);
        return graph.remembered(slot.width, kept -> slot.times(gotThrough).plus(kept.times(keep)));
    }

    /** A 1 that moves on by a column in each slot. It enters at the first whenever no other column has it. */
    private Row turn(int turns) {
        if (turns == 1) {
            return graph.constant(1);
        }
        return graph.remembered(turns, last -> {
            Row moved = last.columns(0, turns - 1);
            Row entering = graph.constant(1).minus(moved.sum());
            return graph.joined(List.of(entering, moved));
        });
    }

    private Row amount(Row level) {
        Spaces.Range range = spaces.amount().orElseThrow();
        Row halfSpan = graph.constant((float) ((range.most() - range.least()) / 2));
        return level.plus(graph.constant(1))
                .times(halfSpan)
                .plus(graph.constant((float) range.least()))
                .apply("Min", graph.constant((float) range.most()));
    }

    /** The caller gives the random number. With the runtime's own, two users could draw alike and always collide. */
    private Row drawn(Row scores) {
        Row random = graph.input("random", 1);
        Row sums = scores.times(graph.constant((float) (1 / agent.temperature())))
                .apply("Softmax")
                .runningSums();
        // Scaled by the last sum, which rounding may leave short of 1.
        return sums.above(random.times(sums.columns(sums.width - 1, 1))).argMax();
    }
}
