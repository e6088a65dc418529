package fallow.experiment;

import static fallow.learn.Learners.dqn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import fallow.access.Contention;
import fallow.hetnet.Association;
import fallow.hetnet.Hetnet;
import fallow.hetnet.StationChannel;
import fallow.learn.Strategy;
import fallow.sharing.Band;
import fallow.sharing.Methods;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class BelowRandomTest {
    private static final Strategy SILENT = Strategy.of("silent", user -> seen -> 0);

    @RegisterExtension
    final Notes notes = new Notes();

    @Test
    void aLearnerBelowRandomIsNamedAgainByItsStore(@TempDir Path store) {
        var experiment = Experiment.on(Band.markov(4)).seeds(2).slots(0).evalSlots(500);
        Results results = experiment.store(store).run(SILENT, Methods.random());
        assertThat(results.metrics()).isEqualTo(experiment.run("random").metrics());
        assertThat(notes.told).singleElement().asString().startsWith("silent ended below random in 2 of 2 runs");
        double[] ofRandom = results.values("random", "reward");
        assertThat(Double.parseDouble(notes.told.get(0).replaceAll(".*with 0 against (\\S+) .*", "$1")))
                .isCloseTo(Math.max(ofRandom[0], ofRandom[1]), within(0.01));

        Results.load(store);
        assertThat(notes.told).hasSize(2).containsOnly(notes.told.get(0));
    }

    @Test
    void itIsSaidInTheOtherSystemsToo() {
        Experiment.on(Contention.of(4, 1)).seeds(1).slots(0).evalSlots(100).run(SILENT);
        Experiment.on(Hetnet.threeTier().users(12))
                .seeds(1)
                .slots(0)
                .evalSlots(20)
                .run(Association.policy(
                        "first",
                        (view, random) -> new StationChannel(view.stations().get(0), 0)));
        assertThat(notes.told).hasSize(2).allMatch(note -> note.contains("ended below random"));
    }

    @Test
    void nothingIsSaidOfABaselineOrOfALearnerThatDoesWell() {
        Band crowd = Band.markov(2).users(4);
        Results results = Experiment.on(crowd).seeds(1).slots(0).evalSlots(500).run(Methods.greedy(), Methods.random());
        assertThat(results.values("greedy", "reward")[0]).isLessThan(results.values("random", "reward")[0]);
        Experiment.on(Band.markov(2)).seeds(1).slots(5000).evalSlots(500).run(dqn());
        assertThat(notes.told).isEmpty();
    }
}
