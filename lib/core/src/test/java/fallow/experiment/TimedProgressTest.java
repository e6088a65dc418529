package fallow.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimedProgressTest {
    private final List<String> drawn = new ArrayList<>();
    private double seconds;
    private final Progress bar = new TimedProgress(() -> (long) (seconds * 1e9)) {
        @Override
        protected void draw(double share, String status) {
            drawn.add(status);
        }

        @Override
        protected void erase() {
            drawn.add("erased");
        }
    };

    @Test
    void shortWorkShowsNothing() {
        showAt(0.1, 0.5);
        bar.close();
        assertThat(drawn).isEmpty();
    }

    @Test
    void longWorkShowsTheTimeLeftAFewTimesASecond() {
        showAt(1, 0);
        showAt(64, 1.0 / 128);
        showAt(65, 0.5);
        showAt(65.01, 0.6);
        showAt(90, 0.75);
        bar.close();
        showAt(100, 1);
        assertThat(drawn)
                .containsExactly("0%", "0%, 2 h 15 min left", "50%, 1 min 05 s left", "75%, 30 s left", "erased");
    }

    private void showAt(double time, double share) {
        seconds = time;
        bar.show(share);
    }
}
