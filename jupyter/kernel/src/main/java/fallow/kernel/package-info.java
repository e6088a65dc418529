/** The Jupyter kernel. It is compiled by the launcher and not by Maven, since IJava comes from conda alone. */
package fallow.kernel;
