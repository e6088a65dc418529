package fallow.kernel;

import static java.util.stream.Collectors.joining;

import io.github.spencerpark.jupyter.kernel.ReplacementOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.jshell.SourceCodeAnalysis;
import jdk.jshell.SourceCodeAnalysis.CompletionInfo;
import jdk.jshell.SourceCodeAnalysis.Documentation;
import jdk.jshell.SourceCodeAnalysis.Suggestion;
import org.apache.commons.text.StringEscapeUtils;

/** Tab and Shift+Tab. Jupyter counts a cursor in code points, and Java in UTF-16 units. */
final class Help {
    private static final Pattern MARKUP =
            Pattern.compile("\\{@\\w+\\s+#?((?:[^{}]++|\\{[^{}]*+})*+)}|</?[a-zA-Z][^<>]*>|&#?\\w+;");
    private static final Pattern LABELLED_LINK =
            Pattern.compile("\\{@link(?:plain)?\\s+[^\\s(}]+(?:\\([^)]*\\))?\\s+(?=[^\\s}])");
    private static final String PARAGRAPH_BREAK = "<p>|(?=<li>|<pre>)|</pre>|\\n\\s*(?=@[a-z])";
    private static final String ANGLES = "<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>";

    /** What JShell writes between a method's owner and its name: type parameters, and all of a record's components. */
    private static final Pattern CLUTTER = Pattern.compile(
            "(?:" + ANGLES + ")?(?:\\([^()]*\\))?\\.(?:" + ANGLES + ")?(?=\\w+\\([^()]*\\)(?: throws .*)?$)");

    private static final Pattern PACKAGE = Pattern.compile("\\b(?:[a-z]\\w*\\.)+(?=[A-Z])");
    private static final Pattern OWNER = Pattern.compile("([\\w.]+)\\.\\w+\\(");

    private final SourceCodeAnalysis analysis;
    private final Path sources;
    private boolean hasSources;

    Help(SourceCodeAnalysis analysis, Path sources) {
        this.analysis = analysis;
        this.sources = sources;
    }

    ReplacementOptions complete(String cell, int cursor) {
        ShellInternals.resumeIndexing();
        String before = cell.substring(0, index(cell, cursor));
        for (String code : readings(before)) {
            int[] anchor = {code.length()};
            List<String> options = analysis.completionSuggestions(code, code.length(), anchor).stream()
                    .sorted(Comparator.comparing(Suggestion::matchesType).reversed())
                    .map(Suggestion::continuation)
                    .filter(option -> !option.startsWith("$"))
                    .distinct()
                    .toList();
            if (!options.isEmpty()) {
                return new ReplacementOptions(options, cursor - code.codePointCount(anchor[0], code.length()), cursor);
            }
        }
        return new ReplacementOptions(List.of(), cursor, cursor);
    }

    /** The name at the cursor, or else the call that the cursor is in or has just left. */
    Optional<String> describe(String cell, int cursor) {
        if (!hasSources) {
            ShellInternals.addSources(analysis, sources);
            hasSources = true;
        }
        return questions(cell, index(cell, cursor)).stream()
                .flatMap(question -> readings(question).stream())
                .map(code -> analysis.documentation(code, code.length(), true))
                .filter(found -> !found.isEmpty())
                .findFirst()
                .map(this::entries);
    }

    /** JShell describes a variable or type at the end of its name, and a method only after its parenthesis. */
    private static List<String> questions(String cell, int at) {
        String masked = Syntax.masked(cell, "#");
        int nameEnd = at;
        while (nameEnd < masked.length() && Character.isJavaIdentifierPart(masked.charAt(nameEnd))) {
            nameEnd++;
        }
        String upToName = cell.substring(0, nameEnd);
        String before = masked.substring(0, at).replaceFirst("[\\s;]+\\z", "");
        List<String> questions = new ArrayList<>();
        boolean startsArgument = before.endsWith("(") && before.length() == at;
        if (!startsArgument && nameEnd > 0 && Character.isJavaIdentifierPart(masked.charAt(nameEnd - 1))) {
            if (!masked.substring(nameEnd).stripLeading().startsWith("(")) {
                questions.add(upToName);
            }
            questions.add(upToName + "(");
        }
        int depth = 0;
        for (int i = before.length() - (before.endsWith(")") ? 2 : 1); i >= 0; i--) {
            if (before.charAt(i) == ')') {
                depth++;
            } else if (before.charAt(i) == '(' && depth-- == 0) {
                questions.add(cell.substring(0, i + 1));
                depth = 0;
            }
        }
        return questions;
    }

    /** The code, with and without its finished snippets: JShell follows variables in them, but no imports or methods. */
    private List<String> readings(String code) {
        String last = code;
        CompletionInfo next = analysis.analyzeCompletion(last);
        while (next.completeness().isComplete() && !next.remaining().isBlank()) {
            last = next.remaining();
            next = analysis.analyzeCompletion(last);
        }
        return last.equals(code) ? List.of(code) : List.of(code, last);
    }

    /** Overloads whose name says it all have no Javadoc, and are followed by their type's. */
    private String entries(List<Documentation> overloads) {
        String text = overloads.stream()
                .map(found -> unqualified(signature(found)) + (found.javadoc() == null ? "" : plain(found.javadoc())))
                .distinct()
                .collect(joining("\n\n"));
        Matcher owner = OWNER.matcher(signature(overloads.get(0)));
        if (overloads.stream().allMatch(found -> found.javadoc() != null) || !owner.find()) {
            return text;
        }
        String type = owner.group(1);
        return analysis.documentation(type, type.length(), true).stream()
                .filter(found -> found.javadoc() != null)
                .map(found -> found.javadoc().split(PARAGRAPH_BREAK, 2)[0])
                .map(summary -> "\n\n" + unqualified(type) + plain(summary))
                .collect(joining("", text, ""));
    }

    private static String signature(Documentation found) {
        return CLUTTER.matcher(found.signature()).replaceFirst(".");
    }

    private static String unqualified(String code) {
        return PACKAGE.matcher(code).replaceAll("");
    }

    /** Indented lines of plain text, since Jupyter would read a signature's {@code <S>} as HTML. */
    private static String plain(String javadoc) {
        List<String> paragraphs = new ArrayList<>();
        for (String paragraph :
                LABELLED_LINK.matcher(javadoc).replaceAll("{@link ").split(PARAGRAPH_BREAK, -1)) {
            String text = MARKUP.matcher(paragraph)
                    .replaceAll(markup -> Matcher.quoteReplacement(
                            markup.group(1) != null
                                    ? markup.group(1).replace('#', '.')
                                    : markup.group().startsWith("&")
                                            ? StringEscapeUtils.unescapeHtml4(markup.group())
                                            : ""));
            paragraphs.add(
                    paragraph.startsWith("<pre>")
                            ? text.stripIndent().strip()
                            : text.strip().replaceAll("\\s+", " "));
        }
        return paragraphs.stream()
                .flatMap(String::lines)
                .map(line -> "\n    " + line)
                .collect(joining());
    }

    private static int index(String cell, int cursor) {
        return cell.offsetByCodePoints(0, Math.max(0, Math.min(cursor, cell.codePointCount(0, cell.length()))));
    }
}
