package fallow.kernel;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Code for JShell, and where in a cell it came from, so that errors can show what the user wrote. The code has the
 * cell's layout from {@code start} on, but for {@code inserted} characters at its own position {@code insertedAt}.
 */
record Excerpt(Cell cell, int start, String code, int insertedAt, int inserted) {
    Excerpt(Cell cell, int start, String code) {
        this(cell, start, code, 0, 0);
    }

    /** Other code with the same layout. */
    Excerpt reading(String other) {
        return new Excerpt(cell, start, other);
    }

    Excerpt inserting(int position, String text) {
        String longer = code.substring(0, position) + text + code.substring(position);
        return new Excerpt(cell, start, longer, position, text.length());
    }

    /** The place and the text of the code's nth line, counted from 1. */
    String quoteLine(int nth) {
        int lineNumber = cell.lineNumberAt(start) + Math.max(0, nth - 1);
        return cell.place(lineNumber) + ": " + cell.line(lineNumber).strip();
    }

    /** The first use of a name, or else the code's start. */
    List<String> underline(String name) {
        Matcher use = Pattern.compile("\\b" + Pattern.quote(name) + "\\b").matcher(Syntax.masked(code, " "));
        return use.find() ? underline(use.start(), use.end()) : underline(-1, -1);
    }

    /** The place of a range of the code, its first line, and marks under it. */
    List<String> underline(long from, long to) {
        int first = inCell(from < 0 ? code.length() - code.stripLeading().length() : from);
        int lineNumber = cell.lineNumberAt(first);
        String line = cell.line(lineNumber);
        int column = Math.min(line.length(), first - cell.text().lastIndexOf('\n', first - 1) - 1);
        int marks = Math.max(1, Math.min(inCell(to) - first, line.length() - column));
        String indent = line.substring(0, column).replaceAll("[^\t]", " ");
        return List.of("In " + cell.place(lineNumber) + ":", "  " + line, "  " + indent + "^".repeat(marks));
    }

    private int inCell(long position) {
        long original = position <= insertedAt ? position : Math.max(insertedAt, position - inserted);
        return (int) Math.min(cell.text().length(), start + Math.max(0, original));
    }
}
