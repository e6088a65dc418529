package fallow.modulation.recording;

/** The checks that a name must all pass. The one with the least margin sets its odds, and gives the reason. */
final class Checks {
    private double logOdds = Double.POSITIVE_INFINITY;
    private String doubt = "";

    /** The value passes at {@code least}, and each {@code unit} beyond that makes the odds e times better. */
    Checks atLeast(double value, double least, double unit, String otherwise) {
        double own = Double.isNaN(value) ? Double.NEGATIVE_INFINITY : Finding.NAMING_LOG_ODDS + (value - least) / unit;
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
