package fallow.kernel;

/** A cell as it was run, with the number that Jupyter shows beside it. */
record Cell(int number, String text) {
    /** The line round a position, counted from 1. */
    int lineNumberAt(int position) {
        return 1
                + (int) text.substring(0, position)
                        .chars()
                        .filter(c -> c == '\n')
                        .count();
    }

    String line(int lineNumber) {
        return text.lines().skip(lineNumber - 1).findFirst().orElse("");
    }

    String place(int lineNumber) {
        return "cell [" + number + "], line " + lineNumber;
    }
}
