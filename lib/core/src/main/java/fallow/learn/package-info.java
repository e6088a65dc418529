/**
 * Ways to act in any {@link fallow.env.Environment}: the {@link fallow.learn.Strategy} that an experiment runs, the
 * built-in {@link fallow.learn.Learners}, and the one file of {@link fallow.learn.TrainedAgents}. It knows no system.
 */
package fallow.learn;
