/** The files of rtl_power, soapy_power, hackrf_sweep and rtl_power_fftw. */
package fallow.measurement.sweep;
