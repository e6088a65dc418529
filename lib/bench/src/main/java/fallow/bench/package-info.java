/** {@code ./fallow bench}: speed and memory, beside the peers where asked. */
package fallow.bench;
