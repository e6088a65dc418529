package fallow.nn;

import fallow.input.BadInputException;

/** Explains a missing Vector API before the JVM fails to link to it. */
public final class VectorModule {
    private static final boolean PRESENT =
            ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();

    private VectorModule() {}

    public static void require() {
        if (!PRESENT) {
            throw new BadInputException(
                    "Fallow's networks need the Vector API: start Java with --add-modules jdk.incubator.vector");
        }
    }
}
