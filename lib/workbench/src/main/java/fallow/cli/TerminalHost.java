package fallow.cli;

import fallow.experiment.Host;
import fallow.experiment.Progress;
import fallow.experiment.TimedProgress;
import java.io.PrintWriter;
import org.apache.commons.lang3.StringUtils;

/** Draws progress on one line of a terminal, and wipes it when the work ends. */
public final class TerminalHost extends Host {
    private static final int BAR_COLUMNS = 24;
    private static final int TITLE_COLUMNS = 26;
    private static final String CLEAR_LINE = "\r\033[K";

    private final PrintWriter terminal;

    private TerminalHost(PrintWriter terminal) {
        this.terminal = terminal;
    }

    /** Installs the bar if standard error is a terminal. Java cannot tell, so the launcher says. */
    public static void installIfTerminal(PrintWriter standardError) {
        if (Boolean.getBoolean("fallow.terminal")) {
            Host.install(new TerminalHost(standardError));
        }
    }

    @Override
    public Progress progress(String title) {
        String name = StringUtils.abbreviate(title.replaceAll("\\p{Cntrl}", " "), TITLE_COLUMNS);
        return new TimedProgress(System::nanoTime) {
            @Override
            protected void draw(double share, String status) {
                int filled = (int) (share * BAR_COLUMNS);
                write(name + " " + "█".repeat(filled) + "░".repeat(BAR_COLUMNS - filled) + " " + status);
            }

            @Override
            protected void erase() {
                write("");
            }
        };
    }

    private void write(String line) {
        terminal.print(CLEAR_LINE + line);
        terminal.flush();
    }
}
