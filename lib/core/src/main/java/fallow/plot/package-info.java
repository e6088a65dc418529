/** Figures: {@link fallow.plot.Plots} of results, a {@link fallow.plot.Chart} of anything, and their still images. */
package fallow.plot;
