package fallow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class BareJvmTest {
    @Test
    void aLearnerWithoutTheVectorModuleNamesTheFlag() throws IOException, InterruptedException {
        Process run = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "run",
                        System.getProperty("fallow.home") + "/data/scenarios/single-user.json",
                        "--method=aloha,dqn")
                .redirectErrorStream(true)
                .start();
        String output = new String(run.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(run.waitFor()).isEqualTo(2);
        assertThat(output.lines()).singleElement().asString().contains("--add-modules jdk.incubator.vector");
    }
}
