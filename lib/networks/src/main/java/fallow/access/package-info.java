/** Random access without coordination: users that share channels and hear only their own acknowledgements. */
package fallow.access;
