package fallow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Java as a project of one's own may start it: without Fallow's flags, or without its optional dependencies. */
class BareJvmTest {
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    private static String refusal(String classPath, String scenario, String method)
            throws IOException, InterruptedException {
        Process run = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        classPath,
                        Main.class.getName(),
                        "run",
                        System.getProperty("fallow.home") + "/data/scenarios/" + scenario + ".json",
                        "--method=" + method)
                .redirectErrorStream(true)
                .start();
        String output = new String(run.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(run.waitFor()).as(output).isEqualTo(2);
        assertThat(output).hasLineCount(1);
        return output;
    }

    @ParameterizedTest
    @CsvSource({"single-user, dqn", "sensing-line, knn", "modulation-single, em", "modulation-single, phase-bound"})
    void aMethodThatNeedsTheVectorModuleNamesTheFlag(String scenario, String method)
            throws IOException, InterruptedException {
        assertThat(refusal(CLASS_PATH, scenario, method)).contains("--add-modules jdk.incubator.vector");
    }

    @Test
    void cnnWithoutDeeplearning4jNamesIt() throws IOException, InterruptedException {
        String without = Pattern.compile(File.pathSeparator)
                .splitAsStream(CLASS_PATH)
                .filter(jar -> !jar.contains("nd4j") && !jar.contains("deeplearning4j"))
                .collect(Collectors.joining(File.pathSeparator));
        assertThat(refusal(without, "modulation-single", "cnn")).contains("cnn needs Deeplearning4j");
    }
}
