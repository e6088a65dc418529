package fallow.measurement;

import fallow.input.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The first lines of a text file that are not blank, from which its layout is told. */
record Head(List<Line> lines, char separator) {
    private static final int MAX_LINES = 400;
    private static final int MAX_BYTES = 1 << 20;
    private static final int MIN_LINES = 6;

    /** Each line is kept up to this length, which holds a row of the widest trace. */
    private static final int MAX_KEPT_BYTES = 1 << 22;

    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Line(long number, byte[] bytes) {
        /** Whether the line has this character outside quotes. */
        boolean separatedBy(char separator) {
            return new Cells(separator).of(bytes, 0, bytes.length).texts(2).size() == 2;
        }
    }

    static Head of(Path file) {
        return Source.peek(file, Head::read);
    }

    Cells cells(Line line) {
        return new Cells(separator).of(line.bytes(), 0, line.bytes().length);
    }

    private static Head read(InputStream input) throws IOException {
        List<Line> kept = new ArrayList<>();
        var lines = new Lines(input);
        for (int size = 0; kept.size() < (size < MAX_BYTES ? MAX_LINES : MIN_LINES) && lines.next(); ) {
            if (!lines.blank()) {
                int end = Math.min(lines.end(), lines.start() + MAX_KEPT_BYTES);
                kept.add(new Line(lines.number(), Arrays.copyOfRange(lines.bytes(), lines.start(), end)));
                size += end - lines.start();
            }
        }
        if (kept.isEmpty()) {
            throw new BadInputException("the file is empty");
        }
        // A comma may be a decimal mark and a space part of a date, so they come last.
        List<Line> body = kept.subList((kept.size() - 1) / 2, kept.size());
        for (char separator : new char[] {'\t', ';', '|', ','}) {
            if (2 * body.stream().filter(line -> line.separatedBy(separator)).count() >= body.size()) {
                return new Head(kept, separator);
            }
        }
        return new Head(kept, ' ');
    }
}
