/** What the Jupyter kernel shows, and the files that a notebook exports. It does not depend on the kernel's classes. */
package fallow.notebook;
