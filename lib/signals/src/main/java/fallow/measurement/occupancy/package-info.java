/** From levels over frequency and time to a noise floor and each channel's state. It knows no file format. */
package fallow.measurement.occupancy;
