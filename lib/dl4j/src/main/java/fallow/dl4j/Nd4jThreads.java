package fallow.dl4j;

import org.nd4j.linalg.factory.Nd4j;

/** Runs are spread over the cores already, and a sum split among native threads depends on how many there are. */
final class Nd4jThreads {
    private Nd4jThreads() {}

    /** Loads ND4J, and keeps each of its operations on the calling thread. */
    static synchronized void useOne() {
        Nd4j.factory().blas().setMaxThreads(1);
        Nd4j.getEnvironment().setMaxMasterThreads(1);
        Nd4j.getEnvironment().setMaxThreads(1);
    }
}
