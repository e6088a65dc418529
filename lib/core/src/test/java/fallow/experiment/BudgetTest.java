package fallow.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import fallow.measurement.Occupancy;
import fallow.sensing.Detection;
import fallow.sharing.Band;
import fallow.sharing.Methods;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A run gets the slots and threads that were asked for, or the user is told why not. */
class BudgetTest {
    private final List<String> notes = new CopyOnWriteArrayList<>();
    private final Host usual = Host.current();

    @BeforeEach
    void listen() {
        Host.install(new Host() {
            @Override
            public void note(String message) {
                notes.add(message);
            }
        });
    }

    @AfterEach
    void stopListening() {
        Host.install(usual);
    }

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
        assertThat(notes).isEmpty();
        assertThat(replay.evalSlots(51).run(Methods.bestFixed()).values("best-fixed", "pu_collision"))
                .containsExactly(0.8);
        assertThat(notes).singleElement().asString().contains("only the 50 slots");
    }

    @Test
    void aSystemWithoutSlotsSaysSo() {
        var detection = Experiment.on(Detection.of(10, 0).trials(5)).seeds(1);
        detection.run("energy");
        assertThat(notes).isEmpty();
        detection.slots(100).run("energy");
        assertThat(notes).singleElement().asString().contains("no slots", "trials");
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
        assertThat(notes).singleElement().asString().contains("only 2 of these runs");
    }
}
