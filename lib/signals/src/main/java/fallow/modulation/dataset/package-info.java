/** Users' labelled blocks: their files, the split, and the cumulants learnt from them. */
package fallow.modulation.dataset;
