/**
 * The Java side of the Python package in {@code lib/python}. Its policy takes the seats of some users in the one loop,
 * and numbers cross in shared buffers. Nothing here is meant to be called from Java.
 */
package fallow.python;
