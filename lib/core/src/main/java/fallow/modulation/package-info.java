/** Modulation classification: blocks of symbols in noise, and the classifiers of the chapter's section 6.4. */
package fallow.modulation;
