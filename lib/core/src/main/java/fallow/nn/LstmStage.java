package fallow.nn;

import static fallow.nn.Lanes.COUNT;
import static fallow.nn.Lanes.FLOATS;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import org.jspecify.annotations.Nullable;

/**
 * An {@link Lstm} unrolled over a batch of sequences, with backpropagation through time. The products that need not
 * wait for the step before are taken over a span of steps: long enough to fill the kernels, and short enough to cache.
 */
final class LstmStage implements Layer.Stage {
    private static final int SPAN_ROWS = 128;

    private final Affine fromInput;
    private final Affine fromState;
    private final int batch;
    private final int gateWidth;
    /** p, which becomes (i, f, o, g) going forward and the gradient of p going back. */
    private final Matrix gates;
    /** c before the first step and after each, laid out like the states. */
    private final Matrix cells;

    private final Matrix output;
    private final Matrix squashedCell;
    private final Matrix stateGradient;
    private final Matrix cellGradient;
    private final Step[] steps;
    private final Span[] spans;
    /** Each span's view of the input's gradient, which is the same matrix in every call. */
    private Matrix[] inputGradients = {};

    /** One step's rows of each buffer. */
    private record Step(
            Matrix before,
            Matrix after,
            Matrix cellBefore,
            Matrix cellAfter,
            Matrix gates,
            Matrix sigmoids,
            Matrix candidate) {}

    /** The rows of the steps from {@code first} to before {@code end}. */
    private record Span(int first, int end, Matrix input, Matrix before, Matrix gates) {}

    LstmStage(Affine fromInput, Affine fromState, Matrix input, int batch) {
        this.fromInput = fromInput;
        this.fromState = fromState;
        this.batch = batch;
        int units = fromState.shape.units();
        gateWidth = Lanes.padded(units);
        gates = fromInput.outputs(input.rows);
        Matrix states = new Matrix(batch + input.rows, units);
        cells = new Matrix(batch + input.rows, units);
        output = states.rowView(batch, input.rows);
        squashedCell = new Matrix(batch, units);
        stateGradient = new Matrix(batch, units);
        cellGradient = new Matrix(batch, units);
        steps = new Step[input.rows / batch];
        Arrays.setAll(steps, step -> {
            Matrix own = gates.rowView(step * batch, batch);
            return new Step(
                    states.rowView(step * batch, batch),
                    states.rowView((step + 1) * batch, batch),
                    cells.rowView(step * batch, batch),
                    cells.rowView((step + 1) * batch, batch),
                    own,
                    own.columnView(0, 3 * gateWidth),
                    own.columnView(3 * gateWidth, units));
        });
        int spanSteps = Math.max(1, SPAN_ROWS / batch);
        spans = new Span[(steps.length + spanSteps - 1) / spanSteps];
        Arrays.setAll(spans, span -> {
            int first = span * spanSteps;
            int end = Math.min(first + spanSteps, steps.length);
            int rows = (end - first) * batch;
            return new Span(
                    first,
                    end,
                    input.rowView(first * batch, rows),
                    states.rowView(first * batch, rows),
                    gates.rowView(first * batch, rows));
        });
    }

    @Override
    public Matrix output() {
        return output;
    }

    @Override
    public void forward(boolean carry) {
        if (carry) {
            steps[0].before.copyFrom(steps[steps.length - 1].after);
            steps[0].cellBefore.copyFrom(steps[steps.length - 1].cellAfter);
        } else {
            steps[0].before.clear();
            steps[0].cellBefore.clear();
        }
        for (Span span : spans) {
            fromInput.forward(span.gates, span.input, fromState);
            for (int time = span.first; time < span.end; time++) {
                Step step = steps[time];
                fromState.addProduct(step.gates, step.before);
                Elementwise.sigmoid(step.sigmoids);
                Elementwise.tanh(step.candidate);
                renewCell(step);
                Elementwise.tanh(step.after, step.cellAfter);
                gateOutput(step);
            }
        }
    }

    /** c′ = f·c + i·g */
    private void renewCell(Step step) {
        float[] p = gates.data;
        for (int row = 0; row < batch; row++) {
            int i = step.gates.at(row);
            int before = step.cellBefore.at(row);
            int after = step.cellAfter.at(row);
            for (int unit = 0; unit < gateWidth; unit += COUNT) {
                var added = FloatVector.fromArray(FLOATS, p, i + unit)
                        .mul(FloatVector.fromArray(FLOATS, p, i + 3 * gateWidth + unit));
                FloatVector.fromArray(FLOATS, cells.data, before + unit)
                        .fma(FloatVector.fromArray(FLOATS, p, i + gateWidth + unit), added)
                        .intoArray(cells.data, after + unit);
            }
        }
    }

    /** h′ = o·tanh(c′) */
    private void gateOutput(Step step) {
        float[] h = output.data;
        for (int row = 0; row < batch; row++) {
            int o = step.gates.at(row) + 2 * gateWidth;
            int after = step.after.at(row);
            for (int unit = 0; unit < gateWidth; unit += COUNT) {
                FloatVector.fromArray(FLOATS, h, after + unit)
                        .mul(FloatVector.fromArray(FLOATS, gates.data, o + unit))
                        .intoArray(h, after + unit);
            }
        }
    }

    @Override
    public void backward(Matrix outputGradient, @Nullable Matrix inputGradient) {
        if (inputGradient != null && inputGradients.length == 0) {
            inputGradients = Arrays.stream(spans)
                    .map(span -> inputGradient.rowView(span.first * batch, span.gates.rows))
                    .toArray(Matrix[]::new);
        }
        stateGradient.clear();
        cellGradient.clear();
        fromInput.clearGradient();
        fromState.clearGradient();
        for (int index = spans.length - 1; index >= 0; index--) {
            Span span = spans[index];
            for (int time = span.end - 1; time >= span.first; time--) {
                stepBack(time, outputGradient);
            }
            fromInput.addGradient(span.input, fromState, span.before, span.gates);
            if (inputGradient != null) {
                fromInput.setInputGradient(inputGradients[index], span.gates);
            }
        }
    }

    private void stepBack(int time, Matrix outputGradient) {
        Step step = steps[time];
        Elementwise.tanh(squashedCell, step.cellAfter);
        for (int row = 0; row < batch; row++) {
            throughGates(step, row, outputGradient.data, outputGradient.at(time * batch + row));
        }
        if (time > 0) {
            fromState.setInputGradient(stateGradient, step.gates);
        }
    }

    /** From the gradients of h′ and c′ to those of p and c. */
    private void throughGates(Step step, int row, float[] fromAbove, int aboveAt) {
        float[] p = gates.data;
        int ownAt = stateGradient.at(row);
        int before = step.cellBefore.at(row);
        int gatesAt = step.gates.at(row);
        for (int unit = 0; unit < gateWidth; unit += COUNT) {
            int iAt = gatesAt + unit;
            int fAt = iAt + gateWidth;
            int oAt = fAt + gateWidth;
            int gAt = oAt + gateWidth;
            var squashed = FloatVector.fromArray(FLOATS, squashedCell.data, ownAt + unit);
            var o = FloatVector.fromArray(FLOATS, p, oAt);
            var passed = FloatVector.fromArray(FLOATS, fromAbove, aboveAt + unit)
                    .add(FloatVector.fromArray(FLOATS, stateGradient.data, ownAt + unit))
                    .mul(o);
            var shown = passed.mul(squashed);
            shown.sub(shown.mul(o)).intoArray(p, oAt);
            var dc = FloatVector.fromArray(FLOATS, cellGradient.data, ownAt + unit)
                    .add(passed.sub(shown.mul(squashed)));
            var f = FloatVector.fromArray(FLOATS, p, fAt);
            var kept = dc.mul(f);
            kept.intoArray(cellGradient.data, ownAt + unit);
            kept.sub(kept.mul(f))
                    .mul(FloatVector.fromArray(FLOATS, cells.data, before + unit))
                    .intoArray(p, fAt);
            var i = FloatVector.fromArray(FLOATS, p, iAt);
            var g = FloatVector.fromArray(FLOATS, p, gAt);
            var admitted = dc.mul(i);
            var added = admitted.mul(g);
            added.sub(added.mul(i)).intoArray(p, iAt);
            admitted.sub(added.mul(g)).intoArray(p, gAt);
        }
    }
}
