/**
 * The experiments of "Dynamic Spectrum Sharing Based on Deep Reinforcement Learning in Mobile Communication Systems",
 * and its published values. Those are only ever shown or compared with; no result is computed from them.
 */
package fallow.paper;
