/** Complex samples, and the filters, spectra and waveforms that the other parts share. */
package fallow.modulation.signal;
