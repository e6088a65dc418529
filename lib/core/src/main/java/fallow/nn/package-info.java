/**
 * Small networks on the Vector API. It knows nothing of radio or of reinforcement learning, and has no autograd:
 * each layer writes out its own gradient. Matrix products add in one fixed order, so dense and recurrent layers
 * give the same bits at any vector width.
 */
package fallow.nn;
