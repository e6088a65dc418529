package fallow.notebook;

import static org.assertj.core.api.Assertions.assertThat;

import fallow.experiment.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NotebookHostTest {
    @Test
    void aCellsEndErasesItsBarsAndSilencesThoseNotYetDrawn() throws InterruptedException {
        List<String> shown = new ArrayList<>();
        var host = new NotebookHost((id, forms, replace) -> shown.add(forms.isEmpty() ? "erase" : "draw"), Map.of());
        Progress drawn = host.progress("drawn");
        Progress late = host.progress("late");
        Thread.sleep(600);
        drawn.show(0.5);
        host.endCell();
        late.show(0.5);
        assertThat(shown).containsExactly("draw", "erase");
        drawn.close();
        late.close();
        assertThat(shown).hasSize(2);
    }
}
