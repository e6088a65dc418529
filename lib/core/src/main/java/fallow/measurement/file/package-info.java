/** A file's bytes, and its words in messages. */
package fallow.measurement.file;
