/** Units, geometry, path loss and fading. */
package fallow.radio;
