/** The networks that classify a block, and their training. */
package fallow.modulation.neural;
