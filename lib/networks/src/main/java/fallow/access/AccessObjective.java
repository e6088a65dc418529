package fallow.access;

/** What training rewards a user for. Rates are in units of the best channel's rate. */
public enum AccessObjective {
    /** Its own rate. */
    COMPETITIVE,
    /** The sum of all users' rates. */
    SUM_RATE,
    /**
     * Σ log(1 + xₙ), where xₙ is what user n earns in the episode. A slot's reward follows its gradient: the sum of
     * rates, each weighted by (1 + mean x) / (1 + xₙ) so far.
     */
    PROPORTIONAL_FAIR
}
