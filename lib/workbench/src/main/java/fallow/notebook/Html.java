package fallow.notebook;

import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import fallow.experiment.Provenance;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tech.tablesaw.api.Table;

/** The HTML that a notebook shows. All users' text in it is escaped. */
final class Html {
    static final int MAX_ROWS = 120;
    private static final int HEAD_ROWS = 30;
    private static final int TAIL_ROWS = 10;

    /** These classes keep JupyterLab from reading $...$ in a name as an equation. */
    private static final String OPEN = "<div class=\"tex2jax_ignore mathjax_ignore\">";

    /** A kernel that is restarted or dies cannot erase its bar, so the bar goes once JupyterLab's [*] has. */
    private static final String BAR_WATCH = """
            <script>(function watch(bar) {
              const prompt = bar?.closest(".jp-Cell")?.querySelector(".jp-InputPrompt");
              if (prompt?.textContent.includes("*")) setTimeout(watch, 500, bar);
              else if (prompt) bar.hidden = true;
            })(document.currentScript?.parentElement)</script>""";

    private Html() {}

    /** A long table shows its first and last rows. */
    static String table(Table table) {
        int count = table.rowCount();
        boolean cut = count > MAX_ROWS;
        int[] rows = (cut
                        ? IntStream.concat(IntStream.range(0, HEAD_ROWS), IntStream.range(count - TAIL_ROWS, count))
                        : IntStream.range(0, count))
                .toArray();
        List<TableText> columns = TableText.of(table, rows);
        var html = new StringBuilder(OPEN + "<table style=\"margin-left:0\">");
        String name = Objects.toString(table.name(), "");
        if (!name.isEmpty()) {
            html.append("<caption style=\"text-align:left;caption-side:top;font-weight:600;white-space:nowrap\">")
                    .append(escapeHtml4(name))
                    .append("</caption>");
        }
        html.append("<thead><tr>");
        columns.forEach(column -> html.append(cell("th", column, escapeHtml4(column.heading()))));
        html.append("</tr></thead><tbody>");
        for (int row = 0; row < rows.length; row++) {
            if (cut && row == HEAD_ROWS) {
                html.append("<tr><td colspan=\"" + columns.size() + "\" style=\"text-align:center\">… "
                        + (count - rows.length) + " more rows …</td></tr>");
            }
            html.append("<tr>");
            for (TableText column : columns) {
                String text = escapeHtml4(column.cells().get(row));
                html.append(cell("td", column, column.boldRows().contains(row) ? "<b>" + text + "</b>" : text));
            }
            html.append("</tr>");
        }
        return html.append("</tbody></table></div>").toString();
    }

    static String progress(String title, double share, String status) {
        return OPEN + "<progress data-fallow-bar style=\"width:16em;vertical-align:middle\" max=\"1000\" value=\""
                + (int) (1000 * share) + "\"></progress> " + escapeHtml4(status + " · " + title) + BAR_WATCH + "</div>";
    }

    /** The version, then one folded entry for each experiment. */
    static String provenance(Collection<Provenance> experiments) {
        return experiments.stream()
                .map(Html::experiment)
                .collect(Collectors.joining(
                        "",
                        OPEN + "<p>Fallow " + Provenance.libraryVersion() + " on Java "
                                + Runtime.version().feature() + "."
                                + (experiments.isEmpty() ? "" : " Open an experiment for its scenario and settings.")
                                + "</p>",
                        "</div>"));
    }

    private static String experiment(Provenance made) {
        List<Long> seeds = made.seeds();
        String names = made.methods().stream()
                .map(method -> method.replaceFirst(" (\\{.*|\\(own code\\))$", ""))
                .collect(Collectors.joining(", "));
        String summary = names
                + (seeds.size() == 1
                        ? " · seed " + seeds.get(0)
                        : " · seeds " + seeds.get(0) + "–" + seeds.get(seeds.size() - 1))
                + made.varied().stream().map(sweep -> " · " + sweep).collect(Collectors.joining())
                + made.budget()
                        .slots()
                        .map(slots -> " · " + slots + " training slots")
                        .orElse("")
                + made.budget()
                        .evalSlots()
                        .map(slots -> " · " + slots + " evaluation slots")
                        .orElse("")
                + (made.budget().quick() ? " · shortened" : "");
        return "<details><summary>" + escapeHtml4(summary) + "</summary><pre>"
                + escapeHtml4("scenario " + made.scenario() + "\n" + String.join("\n", made.methods()))
                + "</pre></details>";
    }

    private static String cell(String tag, TableText column, String html) {
        String style = column.numeric() ? "" : " style=\"text-align:left\"";
        return "<" + tag + style + ">" + html + "</" + tag + ">";
    }
}
