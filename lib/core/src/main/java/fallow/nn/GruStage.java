package fallow.nn;

import static fallow.nn.Lanes.COUNT;
import static fallow.nn.Lanes.FLOATS;
import static fallow.nn.Lanes.small;

import jdk.incubator.vector.FloatVector;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Gru} unrolled over a batch of sequences, with backpropagation through time. Its rows follow a
 * {@link Packing}.
 */
final class GruStage implements Layer.Stage {
    private final Affine fromInput;
    private final Affine fromState;
    private final Matrix input;
    private final Packing packing;
    private final int gateWidth;
    /** p, which becomes (r, z, n) going forward and the gradient of p going back. */
    private final Matrix gates;
    /** q, which becomes its gradient going back. */
    private final Matrix recurrent;
    /** h before each row's step, and then each sequence's last h′. */
    private final Matrix states;

    private final Matrix lastStates;
    private final Matrix output;
    /** By the rows of one step. A further row of zeros stands for all that has no gradient. */
    private final Matrix stateGradient;

    private final Rows rows;
    private boolean startedFromZeros;

    /** Views of the same rows in each buffer. */
    private final class Rows {
        final Matrix x = input.rowView(0, 0);
        final Matrix h = states.rowView(0, 0);
        final Matrix p = gates.rowView(0, 0);
        final Matrix q = recurrent.rowView(0, 0);
        final Matrix resetAndKeep = p.columnView(0, 2 * gateWidth);
        final Matrix candidate = p.columnView(0, states.columns);
        int first;
        int count;

        void takeSteps(int firstStep, int endStep) {
            if (first == packing.firstRow(firstStep) && first + count == packing.firstRow(endStep)) {
                return;
            }
            first = packing.firstRow(firstStep);
            count = packing.firstRow(endStep) - first;
            x.moveTo(input.at(first), count);
            h.moveTo(states.at(first), count);
            p.moveTo(gates.at(first), count);
            q.moveTo(recurrent.at(first), count);
            resetAndKeep.moveTo(p.offset, count);
            candidate.moveTo(p.offset + 2 * gateWidth, count);
        }
    }

    GruStage(Affine fromInput, Affine fromState, Matrix input, int batch) {
        this.fromInput = fromInput;
        this.fromState = fromState;
        this.input = input;
        packing = new Packing(input.rows / batch, batch);
        int units = fromState.shape.units();
        gateWidth = Lanes.padded(units);
        gates = fromInput.outputs(input.rows);
        recurrent = fromState.outputs(input.rows);
        states = new Matrix(input.rows + batch, units);
        lastStates = states.rowView(input.rows, batch);
        output = new Matrix(packing.spareOutput() + 1, units).rowView(0, input.rows);
        stateGradient = new Matrix(batch + 1, units);
        rows = new Rows();
    }

    @Override
    public Matrix output() {
        return output;
    }

    @Override
    public void forward(boolean carry) {
        packing.keepAll();
        unroll(carry);
    }

    @Override
    public void forwardSome(int[] rowOf) {
        packing.keep(rowOf);
        for (int row = 0; row < packing.firstRow(packing.steps()); row++) {
            if (packing.origin[row] != row) {
                input.setRow(row, input.data, input.at(packing.origin[row]));
            }
        }
        unroll(false);
    }

    private void unroll(boolean carry) {
        startedFromZeros = !carry;
        output.useRows(packing.outputs());
        rows.takeSteps(0, packing.steps());
        fromInput.forward(rows.p, rows.x);
        rows.takeSteps(0, 1);
        if (carry) {
            rows.h.copyFrom(lastStates);
        } else {
            rows.h.clear();
        }
        for (int step = 0; step < packing.steps(); step++) {
            rows.takeSteps(step, step + 1);
            fromState.forward(rows.q, rows.h);
            Elementwise.add(rows.resetAndKeep, rows.q);
            Elementwise.sigmoid(rows.resetAndKeep);
            addReset();
            Elementwise.tanh(rows.candidate);
            mix();
        }
    }

    /** pn += r·qn */
    private void addReset() {
        float[] p = gates.data;
        float[] q = recurrent.data;
        for (int row = 0; row < rows.count; row++) {
            int r = rows.p.at(row);
            int n = small(r + 2 * gateWidth);
            for (int unit = 0, end = small(gateWidth); unit < end; unit += COUNT) {
                FloatVector.fromArray(FLOATS, p, r + unit)
                        .fma(FloatVector.fromArray(FLOATS, q, n + unit), FloatVector.fromArray(FLOATS, p, n + unit))
                        .intoArray(p, n + unit);
            }
        }
    }

    /** h′ = n + z·(h − n) */
    private void mix() {
        float[] p = gates.data;
        float[] h = states.data;
        float[] outputs = output.data;
        for (int row = rows.first; row < rows.first + rows.count; row++) {
            int z = small(gates.at(row) + gateWidth);
            int n = small(z + gateWidth);
            int before = states.at(row);
            int after = states.at(packing.next[row]);
            int shown = output.at(packing.output[row]);
            for (int unit = 0, end = small(gateWidth); unit < end; unit += COUNT) {
                var candidate = FloatVector.fromArray(FLOATS, p, n + unit);
                var state = FloatVector.fromArray(FLOATS, h, before + unit)
                        .sub(candidate)
                        .fma(FloatVector.fromArray(FLOATS, p, z + unit), candidate);
                state.intoArray(h, after + unit);
                state.intoArray(outputs, shown + unit);
            }
        }
    }

    @Override
    public void backward(Matrix outputGradient, @Nullable Matrix inputGradient) {
        for (int step = packing.steps() - 1; step >= 0; step--) {
            rows.takeSteps(step, step + 1);
            // Last row first, since each overwrites the later step's gradient at or after the row that it reads.
            for (int row = rows.first + rows.count - 1; row >= rows.first; row--) {
                throughGates(row, outputGradient);
            }
            if (step > 0) {
                stateGradient.useRows(rows.count);
                fromState.addInputGradient(stateGradient, rows.q);
            }
        }
        rows.takeSteps(0, packing.steps());
        fromInput.backward(rows.x, rows.p, inputGradient);
        fromState.setBiasGradient(rows.q);
        // A first state of zeros adds nothing.
        rows.takeSteps(startedFromZeros ? 1 : 0, packing.steps());
        fromState.setWeightGradient(rows.h, rows.q);
    }

    /** From the gradient of h′ to those of p and q, and the part of h's that does not pass through q. */
    private void throughGates(int row, Matrix outputGradient) {
        float[] p = gates.data;
        float[] q = recurrent.data;
        float[] carried = stateGradient.data;
        int zeros = stateGradient.capacity - 1;
        int laterAt = stateGradient.at(packing.ends(row) ? zeros : packing.next[row] - rows.first - rows.count);
        boolean shown = packing.output[row] != packing.spareOutput();
        float[] fromAbove = shown ? outputGradient.data : carried;
        int aboveAt = small(shown ? outputGradient.at(packing.output[row]) : stateGradient.at(zeros));
        int carriedAt = stateGradient.at(row - rows.first);
        int before = states.at(row);
        int rAt = gates.at(row);
        int zAt = small(rAt + gateWidth);
        int nAt = small(zAt + gateWidth);
        for (int unit = 0, end = small(gateWidth); unit < end; unit += COUNT) {
            var r = FloatVector.fromArray(FLOATS, p, rAt + unit);
            var z = FloatVector.fromArray(FLOATS, p, zAt + unit);
            var n = FloatVector.fromArray(FLOATS, p, nAt + unit);
            var dh = FloatVector.fromArray(FLOATS, fromAbove, aboveAt + unit)
                    .add(FloatVector.fromArray(FLOATS, carried, laterAt + unit));
            var kept = dh.mul(z);
            var renewed = dh.sub(kept);
            var dn = renewed.sub(renewed.mul(n).mul(n));
            var dz = FloatVector.fromArray(FLOATS, states.data, before + unit)
                    .sub(n)
                    .mul(renewed)
                    .mul(z);
            var dqn = dn.mul(r);
            var dr = dn.sub(dqn).mul(r).mul(FloatVector.fromArray(FLOATS, q, nAt + unit));
            kept.intoArray(carried, carriedAt + unit);
            dr.intoArray(p, rAt + unit);
            dz.intoArray(p, zAt + unit);
            dn.intoArray(p, nAt + unit);
            dr.intoArray(q, rAt + unit);
            dz.intoArray(q, zAt + unit);
            dqn.intoArray(q, nAt + unit);
        }
    }
}
