/** The simulator of a {@link fallow.sharing.Band}: what a seed draws, what happens on the air, and what is sensed. */
package fallow.sharing.simulation;
