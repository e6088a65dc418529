/** Actor-critics: learners that keep a policy beside their values. */
package fallow.learn.policy;
