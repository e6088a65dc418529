/** {@code fallow run} on an Apache Spark cluster, one run per task. */
package fallow.spark;
