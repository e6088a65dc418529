package fallow.modulation.recording;

/** The checks that a name must all pass. The one with the least margin sets its odds, and gives the reason. */
final class Checks {
    /** A check that is only just passed gives the 0.99 that a name needs. */
    static final double PASSING_LOG_ODDS = 4.6;
    /** A value that is a tenth clear of its limit gives ten times those odds. */
    private static final double LOG_ODDS_PER_MARGIN = 23;

    private double logOdds = Double.POSITIVE_INFINITY;
    private String doubt = "";

    Checks atLeast(double value, double least, String otherwise) {
        return add(value / least - 1, otherwise);
    }

    Checks atMost(double value, double most, String otherwise) {
        return add(1 - value / most, otherwise);
    }

    private Checks add(double margin, String otherwise) {
        double own = Double.isNaN(margin) ? -Double.MAX_VALUE : PASSING_LOG_ODDS + LOG_ODDS_PER_MARGIN * margin;
        if (own < logOdds) {
            logOdds = own;
            doubt = otherwise;
        }
        return this;
    }

    double logOdds() {
        return logOdds;
    }

    String doubt() {
        return doubt;
    }
}
