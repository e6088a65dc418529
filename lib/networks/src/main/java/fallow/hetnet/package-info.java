/** User association and channel allocation in the downlink of a three-tier network. */
package fallow.hetnet;
