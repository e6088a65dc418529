package fallow.notebook;

import fallow.experiment.Host;
import fallow.experiment.Progress;
import fallow.experiment.Provenance;
import fallow.experiment.TimedProgress;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The notebook round the library. The kernel installs it. */
public final class NotebookHost extends Host {
    /** A cell's output area. */
    @FunctionalInterface
    public interface Screen {
        /** Adds an output, or with {@code replace} redraws the one that has this id. */
        void show(String id, Map<String, Object> forms, boolean replace);
    }

    private final Screen screen;
    private final boolean watched;
    private final boolean quick;
    private final Set<Provenance> experiments = new LinkedHashSet<>();
    private final Set<String> shownBarIds = new LinkedHashSet<>();
    private long endedCells;

    /**
     * Takes its mode from the environment's {@code FALLOW_RENDER}: unset in JupyterLab, and {@code full} or {@code
     * quick} under {@code ./fallow render}.
     */
    public NotebookHost(Screen screen, Map<String, String> environment) {
        this.screen = screen;
        watched = !environment.containsKey("FALLOW_RENDER");
        quick = "quick".equals(environment.get("FALLOW_RENDER"));
    }

    /** Whether someone runs the cells, and not {@code ./fallow render}. */
    public boolean watched() {
        return watched;
    }

    @Override
    public synchronized Progress progress(String title) {
        if (!watched) {
            return Progress.NONE;
        }
        String id = UUID.randomUUID().toString();
        long cell = endedCells;
        return new TimedProgress(System::nanoTime) {
            @Override
            protected void draw(double share, String status) {
                drawBar(id, cell, Html.progress(title, share, status));
            }

            @Override
            protected void erase() {
                eraseBar(id);
            }
        };
    }

    /** Takes the cell's bars away for good, even if an interrupted thread has yet to close them. */
    public synchronized void endCell() {
        endedCells++;
        List.copyOf(shownBarIds).forEach(this::eraseBar);
    }

    private synchronized void drawBar(String id, long cell, String html) {
        if (cell == endedCells) {
            screen.show(id, Map.of(Views.HTML, html), !shownBarIds.add(id));
        }
    }

    private synchronized void eraseBar(String id) {
        if (shownBarIds.remove(id)) {
            screen.show(id, Map.of(), true);
        }
    }

    @Override
    public synchronized void finished(Provenance provenance) {
        experiments.add(provenance);
    }

    /** Not on standard error, which Jupyter paints red. */
    @Override
    public void note(String message) {
        System.out.println(message);
    }

    @Override
    public boolean quick() {
        return quick;
    }

    /** The version and each experiment so far, as HTML. A rendered page ends with it. */
    public synchronized String provenanceHtml() {
        return Html.provenance(experiments);
    }
}
