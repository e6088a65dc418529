/** Figures: {@link fallow.plot.Plots} of any results, and a {@link fallow.plot.Chart} of anything. */
package fallow.plot;
