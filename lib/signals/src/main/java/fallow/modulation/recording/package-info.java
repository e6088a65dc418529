/** From a receiver's samples to bursts, and from a burst to the name of its modulation. */
package fallow.modulation.recording;
