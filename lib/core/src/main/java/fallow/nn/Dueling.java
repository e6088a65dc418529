package fallow.nn;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns n + 1 inputs (a₁ … aₙ, v) into n outputs yᵢ = v + aᵢ − mean(a). It has no weights. */
public final class Dueling extends Layer {
    @Override
    int outputs(int inputs) {
        return inputs - 1;
    }

    @Override
    List<Affine.Shape> shapes(int inputs) {
        return List.of();
    }

    @Override
    boolean rowByRow() {
        return true;
    }

    @Override
    Stage stage(List<Affine> weights, Matrix input, int batch) {
        int count = input.columns - 1;
        Matrix output = new Matrix(input.rows, count);
        return new Stage() {
            @Override
            public Matrix output() {
                return output;
            }

            @Override
            public void forward(boolean carry) {
                output.useRows(input.rows);
                for (int row = 0; row < input.rows; row++) {
                    shift(output, input, row, count, input.get(row, count) - sum(input, row, count) / count);
                }
            }

            @Override
            public void backward(Matrix outputGradient, @Nullable Matrix inputGradient) {
                for (int row = 0; inputGradient != null && row < input.rows; row++) {
                    float total = sum(outputGradient, row, count);
                    shift(inputGradient, outputGradient, row, count, -total / count);
                    inputGradient.set(row, count, total);
                }
            }
        };
    }

    private static float sum(Matrix values, int row, int count) {
        float sum = 0;
        for (int at = values.at(row), end = at + count; at < end; at++) {
            sum += values.data[at];
        }
        return sum;
    }

    private static void shift(Matrix out, Matrix values, int row, int count, float by) {
        int to = out.at(row);
        int from = values.at(row);
        for (int column = 0; column < count; column++) {
            out.data[to + column] = values.data[from + column] + by;
        }
    }
}
