package fallow.modulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.input.BadInputException;
import org.junit.jupiter.api.Test;

/** This module's tests run without Deeplearning4j, as a user's program on it alone does. */
class WithoutDl4jTest {
    @Test
    void theOtherClassifiersAreFoundByName() {
        assertThat(new ModulationKind().method("cumulants").name()).isEqualTo("cumulants");
    }

    @Test
    void cnnNamesTheModuleThatItNeeds() {
        assertThatThrownBy(Classifiers::cnn)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("fallow-dl4j");
    }
}
