package fallow.paper;

import static fallow.sharing.Methods.greedy;
import static fallow.sharing.Methods.random;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.experiment.Results;
import org.junit.jupiter.api.Test;
import tech.tablesaw.api.Table;

class PublishedTest {
    @Test
    void theFittedPresetsGiveTheModelsMeansOverDraws() {
        Results table3 = Paper.table3().seeds(60).slots(0).evalSlots(2000).run(random(), greedy());
        assertThat(table3.where("collisionPenalty", 3)
                        .interval("random", "reward")
                        .mean())
                .isBetween(23.5, 24.2);
        assertThat(table3.where("collisionPenalty", 30)
                        .interval("greedy", "reward")
                        .mean())
                .isBetween(25.5, 26.5);
        Results table6 = Paper.table6().seeds(60).slots(0).evalSlots(2000).run(greedy());
        assertThat(table6.where("activeRate", 0.2).interval("greedy", "optimum").mean())
                .isBetween(11.7, 12.7);
    }

    @Test
    void cellsStandBesideOursAsPrintedAndADisagreementIsShown() {
        Results results = Paper.table6().seeds(20).slots(0).evalSlots(2000).run(greedy());
        Table table = Published.beside(6, results);
        assertThat(table.stringColumn("published").asList()).containsExactly("-2.9390", "-2.5156", "-2.5097");
        assertThat(table.stringColumn("within our seeds' spread").asList())
                .containsExactly("yes", "yes", "no, ours is higher");
        assertThatThrownBy(() -> Published.beside(3, results)).hasMessageContaining("varies collisionPenalty");
    }
}
