package fallow.sensing;

import static fallow.sensing.FusionTest.GRID;
import static org.assertj.core.api.Assertions.assertThat;

import fallow.experiment.Scenarios;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScenarioFilesTest {
    private static Path file(String name) {
        return Path.of(System.getProperty("fallow.home"), "data", "scenarios", name + ".json");
    }

    @Test
    void scenariosSaveAndLoadEqual(@TempDir Path folder) {
        assertThat(Scenarios.load(file("sensing-grid"))).isEqualTo(GRID.testReports(100_000));
        assertThat(Scenarios.load(file("detection"))).isEqualTo(Detection.of(1000, -15));
        GRID.save(folder.resolve("grid.json"));
        assertThat(Scenarios.load(folder.resolve("grid.json"))).isEqualTo(GRID);
    }
}
