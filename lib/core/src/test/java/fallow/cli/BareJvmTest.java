package fallow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BareJvmTest {
    @ParameterizedTest
    @CsvSource({"single-user, dqn", "sensing-line, knn"})
    void aMethodThatNeedsTheVectorModuleNamesTheFlag(String scenario, String method)
            throws IOException, InterruptedException {
        Process run = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "run",
                        System.getProperty("fallow.home") + "/data/scenarios/" + scenario + ".json",
                        "--method=" + method)
                .redirectErrorStream(true)
                .start();
        String output = new String(run.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(run.waitFor()).isEqualTo(2);
        assertThat(output.lines()).singleElement().asString().contains("--add-modules jdk.incubator.vector");
    }
}
