/** Scenario × method × seed → rows: seeds, threads, progress, cancellation and intervals, for any system. */
package fallow.experiment;
