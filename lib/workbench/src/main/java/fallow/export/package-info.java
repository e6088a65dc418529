/** Trained agents as ONNX files, which run where there is no Java. */
package fallow.export;
