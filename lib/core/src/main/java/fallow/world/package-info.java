/** A system of your own, written as a {@link fallow.world.World}. */
package fallow.world;
