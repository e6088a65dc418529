/** How each fusion rule learns and decides. */
package fallow.sensing.fusion;
