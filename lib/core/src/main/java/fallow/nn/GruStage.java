package fallow.nn;

import static fallow.nn.Lanes.COUNT;
import static fallow.nn.Lanes.FLOATS;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import org.jspecify.annotations.Nullable;

/** A {@link Gru} unrolled over a batch of sequences, with backpropagation through time. */
final class GruStage implements Layer.Stage {
    private final Affine fromInput;
    private final Affine fromState;
    private final Matrix input;
    private final int batch;
    private final int gateWidth;
    /** p, which becomes (r, z, n) going forward and the gradient of p going back. */
    private final Matrix gates;
    /** q, which becomes its gradient going back. */
    private final Matrix recurrent;

    private final Matrix allBefore;
    private final Matrix output;
    private final Matrix stateGradient;
    private final Step[] steps;

    /** One step's rows of each buffer. */
    private record Step(
            Matrix before, Matrix after, Matrix gates, Matrix recurrent, Matrix resetAndKeep, Matrix candidate) {}

    GruStage(Affine fromInput, Affine fromState, Matrix input, int batch) {
        this.fromInput = fromInput;
        this.fromState = fromState;
        this.input = input;
        this.batch = batch;
        int units = fromState.shape.units();
        gateWidth = Lanes.padded(units);
        gates = fromInput.outputs(input.rows);
        recurrent = fromState.outputs(input.rows);
        Matrix states = new Matrix(batch + input.rows, units);
        allBefore = states.rowView(0, input.rows);
        output = states.rowView(batch, input.rows);
        stateGradient = new Matrix(batch, units);
        steps = new Step[input.rows / batch];
        Arrays.setAll(steps, step -> {
            Matrix own = gates.rowView(step * batch, batch);
            return new Step(
                    states.rowView(step * batch, batch),
                    output.rowView(step * batch, batch),
                    own,
                    recurrent.rowView(step * batch, batch),
                    own.columnView(0, 2 * gateWidth),
                    own.columnView(2 * gateWidth, units));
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
        } else {
            steps[0].before.clear();
        }
        fromInput.forward(gates, input);
        for (Step step : steps) {
            fromState.forward(step.recurrent, step.before);
            Elementwise.add(step.resetAndKeep, step.recurrent);
            Elementwise.sigmoid(step.resetAndKeep);
            addReset(step);
            Elementwise.tanh(step.candidate);
            mix(step);
        }
    }

    /** pn += r·qn */
    private void addReset(Step step) {
        float[] p = gates.data;
        for (int row = 0; row < batch; row++) {
            for (int r = step.gates.at(row), end = r + gateWidth; r < end; r += COUNT) {
                int n = r + 2 * gateWidth;
                FloatVector.fromArray(FLOATS, p, r)
                        .fma(FloatVector.fromArray(FLOATS, recurrent.data, n), FloatVector.fromArray(FLOATS, p, n))
                        .intoArray(p, n);
            }
        }
    }

    /** h′ = n + z·(h − n) */
    private void mix(Step step) {
        float[] p = gates.data;
        float[] h = output.data;
        for (int row = 0; row < batch; row++) {
            int z = step.gates.at(row) + gateWidth;
            int before = step.before.at(row);
            int after = step.after.at(row);
            for (int unit = 0; unit < gateWidth; unit += COUNT) {
                var candidate = FloatVector.fromArray(FLOATS, p, z + gateWidth + unit);
                FloatVector.fromArray(FLOATS, h, before + unit)
                        .sub(candidate)
                        .fma(FloatVector.fromArray(FLOATS, p, z + unit), candidate)
                        .intoArray(h, after + unit);
            }
        }
    }

    @Override
    public void backward(Matrix outputGradient, @Nullable Matrix inputGradient) {
        fromState.transpose();
        stateGradient.clear();
        for (int time = steps.length - 1; time >= 0; time--) {
            for (int row = 0; row < batch; row++) {
                throughGates(steps[time], row, outputGradient.data, outputGradient.at(time * batch + row));
            }
            if (time > 0) {
                fromState.addInputGradient(stateGradient, steps[time].recurrent);
            }
        }
        fromState.setGradient(allBefore, recurrent);
        fromInput.setGradient(input, gates);
        if (inputGradient != null) {
            fromInput.transpose();
            fromInput.setInputGradient(inputGradient, gates);
        }
    }

    /** From the gradient of h′ to those of p and q, and the part of h's that does not pass through q. */
    private void throughGates(Step step, int row, float[] fromAbove, int aboveAt) {
        float[] p = gates.data;
        float[] q = recurrent.data;
        float[] carried = stateGradient.data;
        int carriedAt = stateGradient.at(row);
        int before = step.before.at(row);
        int gatesAt = step.gates.at(row);
        for (int unit = 0; unit < gateWidth; unit += COUNT) {
            int rAt = gatesAt + unit;
            int zAt = rAt + gateWidth;
            int nAt = zAt + gateWidth;
            var r = FloatVector.fromArray(FLOATS, p, rAt);
            var z = FloatVector.fromArray(FLOATS, p, zAt);
            var n = FloatVector.fromArray(FLOATS, p, nAt);
            var dh = FloatVector.fromArray(FLOATS, fromAbove, aboveAt + unit)
                    .add(FloatVector.fromArray(FLOATS, carried, carriedAt + unit));
            var kept = dh.mul(z);
            var renewed = dh.sub(kept);
            var dn = renewed.sub(renewed.mul(n).mul(n));
            var dz = FloatVector.fromArray(FLOATS, output.data, before + unit)
                    .sub(n)
                    .mul(renewed)
                    .mul(z);
            var dqn = dn.mul(r);
            var dr = dn.sub(dqn).mul(r).mul(FloatVector.fromArray(FLOATS, q, nAt));
            kept.intoArray(carried, carriedAt + unit);
            dr.intoArray(p, rAt);
            dz.intoArray(p, zAt);
            dn.intoArray(p, nAt);
            dr.intoArray(q, rAt);
            dz.intoArray(q, zAt);
            dqn.intoArray(q, nAt);
        }
    }
}
