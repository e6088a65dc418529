/** A chart's model as SVG, PNG or PDF, with no browser. */
package fallow.plot.still;
