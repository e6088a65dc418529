/** Rules that take each channel for the arm of a bandit, and learn only from the one that they chose. */
package fallow.sharing.bandit;
