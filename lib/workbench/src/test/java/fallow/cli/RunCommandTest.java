package fallow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import fallow.experiment.Experiment;
import fallow.experiment.Toy;
import fallow.sharing.Band;
import fallow.sharing.Methods;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.output.BrokenWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    private int run(String options) {
        Path file = folder.resolve("toy.json");
        Toy.USUAL.save(file);
        String[] arguments = Stream.concat(Stream.of("run", file.toString()), Stream.of(options.split(" ")))
                .toArray(String[]::new);
        return Main.execute(new PrintWriter(out), new PrintWriter(err), arguments);
    }

    @Test
    void printsOneRowPerMethodAndSeed() {
        assertThat(run("--method learner,baseline --seeds 2 --seed 7")).isZero();
        assertLinesMatch(
                List.of(
                        "method,seed,reward,pulls,optimum,seconds",
                        "learner,7,[0-9.]+,3,2,[0-9.]+",
                        "learner,8,.*",
                        "baseline,7,[0-9.]+,,2,.*",
                        "baseline,8,.*"),
                List.of(out.toString().split("\r\n")));
    }

    @Test
    void tunesOnEachOfSeveralScenarios() {
        Path other = folder.resolve("other.json");
        Toy.USUAL.save(other);

        assertThat(run(other + " --method learner --seeds 1 --tune 4 --range gain=-2,3"))
                .isZero();
        assertLinesMatch(
                List.of(
                        "scenario,method,seed,reward,pulls,optimum,tuned,seconds",
                        "toy,learner,1,.*,\"\\{\"\"gain\"\":3}\",.*",
                        "other,learner,1,.*"),
                out.toString().lines().toList());
    }

    @Test
    void trainsEachSeedOnAnotherScenario() {
        Band quiet = Band.markov(2).activeRate(0.5);
        Band busy = Band.markov(2);
        quiet.save(folder.resolve("quiet.json"));
        busy.save(folder.resolve("busy.json"));
        String options = " --method q-learning,aloha --seeds 2 --slots 300 --eval-slots 300 --train-on ";
        String command = "run " + folder.resolve("busy.json") + options + folder.resolve("quiet.json");

        assertThat(Main.execute(new PrintWriter(out), new PrintWriter(err), command.split(" ")))
                .isZero();
        String inJava = Experiment.on(busy)
                .seeds(2)
                .slots(300)
                .evalSlots(300)
                .run(Methods.qLearning().trainedOn(quiet), Methods.aloha())
                .csv();
        assertThat(out.toString().replaceAll(",[0-9.]+\r", "")).isEqualTo(inJava.replaceAll(",[0-9.]+\r", ""));
    }

    @Test
    void variesListsAndObjects() {
        assertThat(run("--method learner --seeds 1 --vary powersMw=[1,10],100 "
                        + "--vary payoff=plain,{\"type\":\"scaled\",\"factor\":4}"))
                .isZero();
        assertThat(out.toString().lines()).hasSize(5).element(1).asString().startsWith("\"[1,10]\",plain,learner,1,");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --method lerner                               | unknown method "lerner"; did you mean "learner"?
            --method learner,learner                      | two methods are called "learner"
            --method baseline --set gain=2                | unknown setting of these methods "gain"
            --method learner --set gain=20                | gain is 20; it must be from -10 to 10
            --method learner --set gain                   | it must be name=value
            --method learner --set gain=1 --set gain=2    | gain is given twice
            --method learner --set rate=1                 | rate is a setting of the scenario
            --method learner --set gain=1 --vary gain=1,2 | gain is both set and varied
            --method learner --vary rate=0.5,1.2          | rate is 1.2; it must be from 0 to 1
            --method learner --vary rate=0.5,.50          | repeats a value
            --method learner --vary rate=0.5,             | rate is ""; it must be a number
            --method learner --vary rat=1                 | did you mean "rate"?
            --method learner --range gain=1..2            | needs --tune N
            --method learner --tune 4 --range gain=2..1   | is empty
            --method learner --tune 4 --range gain=1..x   | it must be two numbers
            --method learner --tune 4 --range gane=1,2    | did you mean "gain"?
            --method learner --tune 0                     | the number of trials is 0
            --method learner --seeds 0                    | seeds is 0; it must be from 1
            --method learner --seeds many                 | --seeds
            --method learner --slots -1                   | slots is -1
            --method learner,baseline --seeds 600000      | the number of runs is 1200000; it must be from 1 to 1000000
            """)
    void badInputExitsWithTwoAndOneLine(String options, String message) {
        assertThat(run(options)).isEqualTo(2);
        assertThat(out.toString()).isEmpty();
        assertThat(err.toString()).hasLineCount(1).contains(message);
    }

    @Test
    void outputThatCannotBeWrittenIsNoSuccess() {
        Path file = folder.resolve("toy.json");
        Toy.USUAL.save(file);
        var full = new PrintWriter(BrokenWriter.INSTANCE);
        assertThat(Main.execute(full, new PrintWriter(err), "run", file.toString(), "--method", "learner"))
                .isOne();
        assertThat(err.toString()).contains("could not be written");
    }
}
