package fallow.paper;

import static fallow.sharing.Methods.aloha;
import static fallow.sharing.Methods.greedy;
import static fallow.sharing.Methods.random;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fallow.experiment.Experiment;
import fallow.experiment.Results;
import fallow.sharing.Band;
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

    @Test
    void aTablesValuesStandOnlyBesideItsOwnBand() {
        Band band = Paper.bandOfTable(6);
        Results same = briefly(Experiment.on(band.activeRate(0.9)).vary("activeRate", 1, 0.5));
        assertThat(Published.beside(6, same).columnNames()).contains("published");

        Results fewerUsers = briefly(Experiment.on(band.users(5)).vary("activeRate", 1, 0.5));
        Results ownReward = briefly(Experiment.on(band.reward((busy, sinr, powerMw) -> busy ? -1 : 1))
                .vary("activeRate", 1, 0.5));
        Results onePoint = briefly(Experiment.on(band).vary("users", 2, 6).vary("activeRate", 1, 0.5))
                .where("users", 2);
        for (Results other : new Results[] {fewerUsers, ownReward, onePoint}) {
            Table table = Published.beside(6, other);
            assertThat(table.columnNames()).containsExactly("activeRate", "method", "ours", "optimum");
            assertThat(table.name()).startsWith("Not the band of Table 6");
        }
        assertThatThrownBy(() ->
                        Published.disagreements(briefly(Paper.table3()), briefly(Paper.tables4And5()), fewerUsers))
                .hasMessageContaining("not from the band of Table 6");
    }

    @Test
    void thePublishedGainStandsOnlyBesideThePapersBands() {
        assertThat(gains(Paper.singleUser()).stringColumn("published (%)").asList())
                .containsExactly("about 10", "");
        assertThat(gains(Paper.multipleUsers()).stringColumn("within 15 to 45").asList())
                .containsExactly("✗ no", "");
        Table faded = gains(Paper.singleUser().rayleighFading());
        assertThat(faded.columnNames()).containsExactly("method", "gain (%)");
        assertThat(faded.stringColumn("method").asList()).containsExactly("dqn");
    }

    /** With {@code random} under the name of a learner, which so is far below ALOHA. */
    private static Table gains(Band band) {
        return Claims.gainsOverAloha(Experiment.on(band).slots(0).evalSlots(500).run(random().named("dqn"), aloha()));
    }

    private static Results briefly(Experiment<Band> experiment) {
        return experiment.seeds(2).slots(0).evalSlots(50).run(random());
    }
}
