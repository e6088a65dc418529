/** The command line. It has no logic of its own. */
package fallow.cli;
