package fallow.nn;

import static fallow.nn.Lanes.COUNT;
import static fallow.nn.Lanes.FLOATS;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import org.jspecify.annotations.Nullable;

/** An {@link Lstm} unrolled over a batch of sequences, with backpropagation through time. All work on a step is done at once, while its rows are in the cache. */
final class LstmStage implements Layer.Stage {
    private final Affine fromInput;
    private final Affine fromState;
    private final int batch;
    private final int gateWidth;
    /** p, which becomes (i, f, o, g) going forward and the gradient of p going back. */
    private final Matrix gates;
    /** One step's h·U + d. */
    private final Matrix recurrent;
    /** c before the first step and after each, laid out like the states. */
    private final Matrix cells;

    private final Matrix output;
    private final Matrix squashedCell;
    private final Matrix stateGradient;
    private final Matrix cellGradient;
    private final Step[] steps;
    /** Views of the input's gradient, which is the same matrix in every call. */
    private Matrix[] inputGradients = {};

    /** One step's rows of each buffer. */
    private record Step(
            Matrix input,
            Matrix before,
            Matrix after,
            Matrix cellBefore,
            Matrix cellAfter,
            Matrix gates,
            Matrix sigmoids,
            Matrix candidate) {}

    LstmStage(Affine fromInput, Affine fromState, Matrix input, int batch) {
        this.fromInput = fromInput;
        this.fromState = fromState;
        this.batch = batch;
        int units = fromState.shape.units();
        gateWidth = Lanes.padded(units);
        gates = fromInput.outputs(input.rows);
        recurrent = fromState.outputs(batch);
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
                    input.rowView(step * batch, batch),
                    states.rowView(step * batch, batch),
                    states.rowView((step + 1) * batch, batch),
                    cells.rowView(step * batch, batch),
                    cells.rowView((step + 1) * batch, batch),
                    own,
                    own.columnView(0, 3 * gateWidth),
                    own.columnView(3 * gateWidth, units));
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
        for (Step step : steps) {
            fromInput.forward(step.gates, step.input);
            fromState.forward(recurrent, step.before);
            Elementwise.add(step.gates, recurrent);
            Elementwise.sigmoid(step.sigmoids);
            Elementwise.tanh(step.candidate);
            renewCell(step);
            Elementwise.tanh(step.after);
            gateOutput(step);
        }
    }

    /** c′ = f·c + i·g, with a copy where h′ will be. */
    private void renewCell(Step step) {
        float[] p = gates.data;
        for (int row = 0; row < batch; row++) {
            int i = step.gates.at(row);
            int before = step.cellBefore.at(row);
            int after = step.cellAfter.at(row);
            for (int unit = 0; unit < gateWidth; unit += COUNT) {
                var added = FloatVector.fromArray(FLOATS, p, i + unit)
                        .mul(FloatVector.fromArray(FLOATS, p, i + 3 * gateWidth + unit));
                var cell = FloatVector.fromArray(FLOATS, cells.data, before + unit)
                        .fma(FloatVector.fromArray(FLOATS, p, i + gateWidth + unit), added);
                cell.intoArray(cells.data, after + unit);
                cell.intoArray(output.data, after + unit);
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
        fromState.transpose();
        if (inputGradient != null) {
            fromInput.transpose();
            if (inputGradients.length == 0) {
                inputGradients = inputGradient.steps(batch);
            }
        }
        stateGradient.clear();
        cellGradient.clear();
        for (int time = steps.length - 1; time >= 0; time--) {
            Step step = steps[time];
            squashedCell.copyFrom(step.cellAfter);
            Elementwise.tanh(squashedCell);
            for (int row = 0; row < batch; row++) {
                throughGates(step, row, outputGradient.data, outputGradient.at(time * batch + row));
            }
            if (time > 0) {
                fromState.setInputGradient(stateGradient, step.gates);
            }
            if (time == steps.length - 1) {
                fromState.setGradient(step.before, step.gates);
                fromInput.setGradient(step.input, step.gates);
            } else {
                fromState.addGradient(step.before, step.gates);
                fromInput.addGradient(step.input, step.gates);
            }
            if (inputGradient != null) {
                fromInput.setInputGradient(inputGradients[time], step.gates);
            }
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
