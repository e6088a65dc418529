/** Readers of the files that users record, and the way from a recording to channel occupancy. */
package fallow.measurement;
