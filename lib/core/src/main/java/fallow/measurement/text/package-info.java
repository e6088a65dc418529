/** Lines, cells and numbers as people and spreadsheets save them, and occupancy traces. */
package fallow.measurement.text;
