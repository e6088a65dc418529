package fallow.export;

import static fallow.learn.Learners.dqn;
import static fallow.learn.Learners.mix;
import static fallow.learn.Learners.qLearning;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.cli.Main;
import fallow.learn.Inputs;
import fallow.learn.Strategy;
import fallow.learn.Wrapper;
import fallow.sharing.Band;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which files are written. lib/python/tests/test_onnx.py runs them under ONNX Runtime. */
class OnnxTest {
    private static final Band TWO_USERS = Band.markov(2).users(2);

    private record Own(Strategy inner) implements Wrapper {}

    @TempDir
    Path folder;

    private void export(Strategy method) {
        Onnx.export(method.train(TWO_USERS, 1, 10), folder);
    }

    @Test
    void theCommandWritesAFileForEachUser() {
        Path saved = folder.resolve("agents.json");
        dqn().train(TWO_USERS, 1, 10).save(saved);
        var out = new StringWriter();
        Path radio = folder.resolve("radio");
        int status = Main.execute(
                new PrintWriter(out), new PrintWriter(out), "export", saved.toString(), "--out", radio.toString());
        assertThat(status).isZero();
        assertThat(out.toString().lines().map(Path::of))
                .containsExactly(radio.resolve("user_0.onnx"), radio.resolve("user_1.onnx"))
                .allMatch(file -> file.toFile().length() > 0);
    }

    @Test
    void whatCannotBeExportedIsRefusedByNameAndNothingIsWritten() {
        assertThatThrownBy(() -> export(mix(dqn(), qLearning()))).hasMessageContainingAll("user 1", "q-learning");
        assertThatThrownBy(() -> export(new Own(dqn()))).hasMessageContainingAll("dqn", "your own");
        assertThatThrownBy(() -> export(dqn().withInputs(spaces -> Inputs.of(1, (seen, into) -> into[0] = 1))))
                .hasMessageContainingAll("dqn", "your own");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theFilesOfTwoExportsAreNeverMixed() {
        export(dqn());
        export(dqn().named("again"));
        assertThatThrownBy(() -> export(dqn().set("sharedNetwork", true)))
                .hasMessageContainingAll("user_1.onnx", "other agents");
    }
}
