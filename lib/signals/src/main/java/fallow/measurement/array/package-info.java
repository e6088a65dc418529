/** The arrays in NumPy, HDF5 and MATLAB files, of which both samples and labelled sets are made. */
package fallow.measurement.array;
