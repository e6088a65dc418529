/** SigMF, WAV and raw samples, and their spectra. */
package fallow.measurement.iq;
