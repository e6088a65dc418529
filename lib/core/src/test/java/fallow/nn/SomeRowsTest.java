package fallow.nn;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Leaving out the rows that are not wanted changes no value and no gradient. */
class SomeRowsTest {
    private static final int INPUTS = 5;
    private static final int OUTPUTS = 3;
    private static final List<List<Layer>> DESIGNS = List.of(
            List.of(new Gru(19), Dense.relu(64), Dense.linear(OUTPUTS)),
            List.of(new Gru(4), Dense.linear(OUTPUTS + 1), new Dueling()),
            List.of(new Gru(OUTPUTS)),
            List.of(new Gru(4), new Gru(OUTPUTS)),
            List.of(new Lstm(4), Dense.linear(OUTPUTS)));

    @Property(tries = 60, seed = "1")
    void wantedRowsAndTheGradientAreThoseOfTheWholePass(
            @ForAll @IntRange(max = 4) int design,
            @ForAll @IntRange(min = 1, max = 6) int steps,
            @ForAll @IntRange(min = 1, max = 10) int batch) {
        var random = new SplittableRandom(design + 10L * steps + 100L * batch);
        Network network = Network.random(INPUTS, DESIGNS.get(design), random);
        Pass whole = network.pass(steps, batch);
        Pass some = network.pass(steps, batch);
        // One pass meets each share in turn, so that nothing may linger from the call before.
        for (double share : new double[] {0.3, 1, 0, 0.7, 1, 1}) {
            int[] rowOf = new int[steps * batch];
            Matrix input = KernelsTest.random(rowOf.length, INPUTS, 0.5, random);
            whole.input().copyFrom(input);
            some.input().copyFrom(input);
            for (int row = 0; row < rowOf.length; row++) {
                rowOf[row] = random.nextDouble() < share ? row : Pass.UNWANTED;
            }
            Matrix expected = whole.forward();
            Matrix values = some.forwardSome(rowOf);
            whole.outputGradient().clear();
            some.outputGradient().clear();
            for (int row = 0; row < rowOf.length; row++) {
                if (rowOf[row] != Pass.UNWANTED) {
                    assertThat(values.row(rowOf[row])).isEqualTo(expected.row(row));
                    whole.outputGradient().set(row, row % OUTPUTS, row + 1);
                    some.outputGradient().set(rowOf[row], row % OUTPUTS, row + 1);
                }
            }
            whole.backward();
            float[] gradient = network.gradient();
            some.backward();
            assertThat(network.gradient()).isEqualTo(gradient);
        }
    }

    @Property(tries = 5, seed = "2")
    void rememberingMovesTheStateOnAsForwardDoes(@ForAll @IntRange(max = 4) int design) {
        var random = new SplittableRandom(design);
        Network network = Network.random(INPUTS, DESIGNS.get(design), random);
        Pass acting = network.pass(1, 2);
        Pass watching = network.pass(1, 2);
        for (int step = 0; step < 4; step++) {
            acting.input().copyFrom(KernelsTest.random(2, INPUTS, 1, random));
            watching.input().copyFrom(acting.input());
            acting.forward(step > 0);
            watching.remember(step > 0);
        }
        assertThat(watching.forward(true).row(1)).isEqualTo(acting.forward(true).row(1));
    }
}
