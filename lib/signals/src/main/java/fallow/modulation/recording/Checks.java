package fallow.modulation.recording;

/** The checks that a name must all pass. The one with the least margin sets its odds, and gives the reason. */
final class Checks {
    /** Meeting a limit exactly is not enough for a name, which takes 1.6 units more. */
    private static final double LOG_ODDS_AT_LIMIT = 3;

    private double logOdds = Double.POSITIVE_INFINITY;
    private String doubt = "";

    /** Each {@code unit} by which the value is above {@code least} makes the odds e times better. */
    Checks atLeast(double value, double least, double unit, String otherwise) {
        double own = Double.isNaN(value) ? Double.NEGATIVE_INFINITY : LOG_ODDS_AT_LIMIT + (value - least) / unit;
        if (own < logOdds) {
            logOdds = own;
            doubt = otherwise;
        }
        return this;
    }

    Checks atMost(double value, double most, double unit, String otherwise) {
        return atLeast(-value, -most, unit, otherwise);
    }

    double logOdds() {
        return logOdds;
    }

    String doubt() {
        return doubt;
    }
}
