package fallow.export;

import static fallow.learn.BackOff.FREE_CLASHES;
import static fallow.learn.BackOff.FREE_SILENCES;
import static fallow.learn.BackOff.MODULUS;
import static fallow.learn.BackOff.MOST_HALVINGS;
import static fallow.learn.BackOff.MULTIPLIER;
import static fallow.learn.BackOff.USER_STEP;

import fallow.export.Graph.Row;
import fallow.learn.BackOff;
import java.util.List;

/** {@link BackOff} in a {@link Graph}. Truth values are 0 and 1, so a product stands for "and". */
final class BackOffMask {
    /** The columns of its memory. The last is 0 in the first slot, which makes no draw. */
    private static final int CLASHES = 0;

    private static final int SILENCES = 1;
    private static final int DRAW = 2;
    private static final int STARTED = 3;

    private final Graph graph;
    private final Row one;

    BackOffMask(Graph graph) {
        this.graph = graph;
        one = graph.constant(1);
    }

    /**
     * The actions that stay open.
     *
     * @param outcome the part of the observation that follows the state
     */
    Row narrowed(Row open, Row outcome, Row user) {
        Row now = graph.remembered(STARTED + 1, before -> advanced(before, outcome, user));
        Row sends = open.columns(1, open.width - 1);
        Row mustSend = now.columns(SILENCES, 1)
                .above(graph.constant(FREE_SILENCES - 1))
                .times(drawnBelowShare(now, 1))
                .times(sends.sum().apply("Min", one));
        return graph.joined(
                List.of(open.columns(0, 1).times(one.minus(mustSend)), sends.times(drawnBelowShare(now, 0))));
    }

    private Row advanced(Row before, Row outcome, Row user) {
        int actions = outcome.width - 2;
        Row waits = outcome.columns(0, actions).sum().times(one.minus(outcome.columns(actions, 1)));
        Row choseSilence = outcome.columns(0, 1).times(drawnBelowShare(before, 0));
        Row draw = before.columns(DRAW, 1)
                .times(graph.constant(MULTIPLIER))
                .plus(one)
                .plus(user.times(graph.constant(USER_STEP)))
                .modulo(MODULUS);
        return graph.joined(List.of(
                waits.times(before.columns(CLASHES, 1).plus(outcome.columns(actions + 1, 1))),
                waits.times(before.columns(SILENCES, 1).plus(choseSilence)),
                draw.times(before.columns(STARTED, 1)),
                one));
    }

    /** Whether the draw lies in the share of slots that the clashes have left, halved so many times more. */
    private Row drawnBelowShare(Row memory, int furtherHalvings) {
        Row halvings = memory.columns(CLASHES, 1)
                .minus(graph.constant(FREE_CLASHES))
                .clamped(0, MOST_HALVINGS)
                .plus(graph.constant(furtherHalvings));
        return graph.constant(MODULUS)
                .above(memory.columns(DRAW, 1).times(graph.constant(2).apply("Pow", halvings)));
    }
}
