/** The bridge to Deeplearning4j, and the only package that loads ND4J. */
package fallow.dl4j;
