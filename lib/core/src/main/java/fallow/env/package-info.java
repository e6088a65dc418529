/**
 * One environment and one loop for all systems in which users act slot by slot. It knows no system and no learner:
 * an {@link fallow.env.Environment} is stepped by hand, or by the {@link fallow.env.Loop} for its agents.
 */
package fallow.env;
