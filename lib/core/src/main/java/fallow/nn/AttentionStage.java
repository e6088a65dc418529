package fallow.nn;

import static fallow.nn.Lanes.COUNT;
import static fallow.nn.Lanes.FLOATS;
import static fallow.nn.Lanes.SUM;

import jdk.incubator.vector.FloatVector;
import org.jspecify.annotations.Nullable;

/** {@link Attention} over a batch of sequences. */
final class AttentionStage implements Layer.Stage {
    /** A share below e to this power counts as that much, since subnormal numbers are slow. */
    private static final float LEAST_EXPONENT = -30;

    /** The scores going forward, and their gradient going back. */
    private final Matrix scores;

    private final Affine score;
    private final Matrix input;
    private final Matrix output;
    private final int batch;
    private final float[] alpha;
    private final float[] lanes = new float[COUNT];

    AttentionStage(Affine score, Matrix input, int batch) {
        this.score = score;
        this.input = input;
        this.batch = batch;
        scores = score.outputs(input.rows);
        output = new Matrix(batch, input.columns);
        alpha = new float[input.rows];
    }

    @Override
    public Matrix output() {
        return output;
    }

    @Override
    public void forward(boolean carry) {
        score.forward(scores, input);
        for (int row = 0; row < alpha.length; row++) {
            alpha[row] = scores.get(row, 0);
        }
        for (int item = 0; item < batch; item++) {
            softmax(item);
        }
        output.clear();
        for (int row = 0; row < alpha.length; row++) {
            addScaled(output, row % batch, alpha[row], input, row);
        }
    }

    private void softmax(int item) {
        float most = Float.NEGATIVE_INFINITY;
        for (int row = item; row < alpha.length; row += batch) {
            most = Math.max(most, alpha[row]);
        }
        float sum = 0;
        for (int row = item; row < alpha.length; row += batch) {
            alpha[row] = (float) StrictMath.exp(Math.max(alpha[row] - most, LEAST_EXPONENT));
            sum += alpha[row];
        }
        for (int row = item; row < alpha.length; row += batch) {
            alpha[row] /= sum;
        }
    }

    @Override
    public void backward(Matrix outputGradient, @Nullable Matrix inputGradient) {
        for (int row = 0; row < alpha.length; row++) {
            scores.set(row, 0, alpha[row] * lead(row, outputGradient));
        }
        score.backward(input, scores, inputGradient);
        if (inputGradient != null) {
            for (int row = 0; row < alpha.length; row++) {
                addScaled(inputGradient, row, alpha[row], outputGradient, row % batch);
            }
        }
    }

    /** dy·(h_t − y) */
    private float lead(int row, Matrix outputGradient) {
        int item = row % batch;
        var sum = FloatVector.zero(FLOATS);
        for (int column = 0; column < input.width; column += COUNT) {
            sum = FloatVector.fromArray(FLOATS, input.data, input.at(row) + column)
                    .sub(FloatVector.fromArray(FLOATS, output.data, output.at(item) + column))
                    .fma(FloatVector.fromArray(FLOATS, outputGradient.data, outputGradient.at(item) + column), sum);
        }
        // Lane by lane, since the order of a vector reduction may change when the JVM compiles it.
        SUM.cast(sum).intoArray(lanes, 0);
        float total = 0;
        for (float lane : lanes) {
            total += lane;
        }
        return total;
    }

    private static void addScaled(Matrix sum, int sumRow, float factor, Matrix term, int termRow) {
        var factors = FloatVector.broadcast(FLOATS, factor);
        int to = sum.at(sumRow);
        int from = term.at(termRow);
        for (int column = 0; column < sum.width; column += COUNT) {
            FloatVector.fromArray(FLOATS, term.data, from + column)
                    .fma(factors, FloatVector.fromArray(FLOATS, sum.data, to + column))
                    .intoArray(sum.data, to + column);
        }
    }
}
