/** Checked settings: range checks, strict JSON for records, and changing a setting by its name. */
package fallow.input;
