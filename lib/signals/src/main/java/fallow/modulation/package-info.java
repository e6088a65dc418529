/**
 * Modulation classification: scenarios, classifiers and the recogniser of recordings. The packages below do the work,
 * and know nothing of this one.
 */
package fallow.modulation;
