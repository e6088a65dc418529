package fallow.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import fallow.measurement.Occupancy;
import fallow.sensing.Detection;
import fallow.sharing.Band;
import fallow.sharing.Methods;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A run gets the slots and threads that were asked for, or the user is told why not. */
class BudgetTest {
    @RegisterExtension
    final Notes notes = new Notes();

    @Test
    void evalSlotsShortenAReplayButNeverLoopIt() {
        // Of the 50 slots held out, the first 10 are idle.
        Occupancy recorded =
                Occupancy.of(100, 1, (slot, channel) -> slot < 60 ? Occupancy.State.IDLE : Occupancy.State.BUSY);
        var replay = Experiment.on(Band.replay(recorded, 0.5)).seeds(1).slots(10);
        assertThat(replay.run(Methods.bestFixed()).values("best-fixed", "pu_collision"))
                .containsExactly(0.8);
        assertThat(replay.evalSlots(20).run(Methods.bestFixed()).values("best-fixed", "pu_collision"))
                .containsExactly(0.5);
        assertThat(notes.told).containsOnly("The optimum is missing: it is not known for a recording.");
        assertThat(replay.evalSlots(51).run(Methods.bestFixed()).values("best-fixed", "pu_collision"))
                .containsExactly(0.8);
        assertThat(notes.told)
                .filteredOn(note -> note.contains("only the 50 slots"))
                .hasSize(1);
    }

    @Test
    void aSystemWithoutSlotsSaysSo() {
        var detection = Experiment.on(Detection.of(10, 0).trials(5)).seeds(1);
        detection.run("energy");
        assertThat(notes.told).isEmpty();
        detection.slots(100).run("energy");
        assertThat(notes.told).singleElement().asString().contains("no slots", "trials");
    }

    private record Large(Set<Thread> threads) implements Method<Toy> {
        @Override
        public String name() {
            return "large";
        }

        @Override
        public Footprint footprint(Toy toy, Budget budget) {
            return new Footprint(0.3 * Runtime.getRuntime().maxMemory(), "nothing");
        }

        @Override
        public Outcome run(Toy toy, RunContext run) {
            threads.add(Thread.currentThread());
            return new Outcome(Map.of());
        }
    }

    @Test
    void noMoreRunsStartAtOnceThanFitTogether() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        Experiment.on(Toy.USUAL).seeds(8).threads(8).run(new Large(threads).named("renamed"));
        assertThat(threads).hasSize(2);
        assertThat(notes.told).singleElement().asString().contains("only 2 of these runs");
    }
}
