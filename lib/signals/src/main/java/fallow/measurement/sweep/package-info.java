/** The files of rtl_power, soapy_power, hackrf_sweep and rtl_power_fftw, and tables of levels from any other tool. */
package fallow.measurement.sweep;
