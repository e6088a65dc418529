/** The exact best joint rule for a band, and its mean reward. */
package fallow.sharing.optimum;
