/** The rules that need no network. Each is one record, and {@link fallow.sharing.Methods} says what it does. */
package fallow.sharing.baseline;
