/**
 * Small networks on the Vector API. It knows nothing of radio or of reinforcement learning, and has no autograd:
 * each layer writes out its own gradient. Every sum runs in one fixed order, so results do not depend on the width
 * of the machine's vectors.
 */
package fallow.nn;
