package fallow.measurement.sweep;

import fallow.measurement.file.Words;
import fallow.measurement.occupancy.Hop;
import fallow.measurement.text.Lines;
import fallow.measurement.text.Numbers;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** rtl_power_fftw's text, which soapy_power can write too: for each hop, comments and then a line for each bin's centre and level. */
final class FftwHops extends HopReader {
    static final String HEADING = "# frequency [Hz] power spectral density";
    private static final String START = "# Acquisition start:";

    private final Lines lines;
    private final Cells cells = new Cells();
    private String time = "";
    private long firstLine;

    FftwHops(InputStream input) {
        this.lines = new Lines(input);
    }

    @Override
    boolean next() throws IOException {
        int bins = 0;
        double firstHz = 0;
        double lastHz = Double.NEGATIVE_INFINITY;
        boolean more;
        while ((more = lines.next()) && lines.terminated() && !(bins > 0 && lines.comment())) {
            if (lines.comment() && lines.line().text().startsWith(START)) {
                time = Words.printable(
                        lines.line().text().substring(START.length()).strip());
            } else if (!lines.blank()) {
                cells.reset(lines, ' ', false);
                double hz = cells.next() ? cells.number() : Double.NaN;
                double value = cells.next() ? cells.number() : Numbers.TEXT;
                if (!(hz > lastHz && hz <= Hop.MAX_HZ) || value == Numbers.TEXT || bins == Hop.MAX_BINS) {
                    throw lines.fault("it is " + Words.quote(lines.line().text()) + "; a hop has up to " + Hop.MAX_BINS
                            + " lines of a rising frequency, a space and a level");
                } else if (bins == 0) {
                    firstHz = hz;
                    firstLine = lines.number();
                }
                values = bins < values.length ? values : Arrays.copyOf(values, 2 * bins + 2);
                values[bins++] = (float) value;
                lastHz = hz;
            }
        }
        boolean last = !more || !lines.terminated();
        if (last && bins < hop.bins()) {
            return (more || bins > 0) && cutShort("The hop that ends on line " + lines.number());
        } else if (bins < 2) {
            throw lines.fault("the hop that ends here has fewer than two bins");
        }
        double stepHz = (lastHz - firstHz) / (bins - 1);
        hop = new Hop(firstHz, lastHz + stepHz, Hop.binsOf(firstHz, lastHz + stepHz, stepHz), 0);
        return true;
    }

    @Override
    String time() {
        return time;
    }

    @Override
    String place() {
        return "the hop from line " + firstLine;
    }
}
