package fallow.dl4j;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.ArrayDeque;
import java.util.Queue;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;

/** A configuration's own {@code clone} shares its updaters, and so the learning rate, with the original. */
final class Configurations {
    private Configurations() {}

    static ComputationGraphConfiguration deepCopy(ComputationGraphConfiguration design) {
        // A class from a notebook's cell cannot be found by its name, so the classes are handed over as they are.
        Queue<Class<?>> classes = new ArrayDeque<>();
        var bytes = new ByteArrayOutputStream();
        try {
            try (var out = new ObjectOutputStream(bytes) {
                @Override
                protected void annotateClass(Class<?> type) {
                    classes.add(type);
                }
            }) {
                out.writeObject(design);
            }
            try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())) {
                @Override
                protected Class<?> resolveClass(ObjectStreamClass unused) {
                    return classes.remove();
                }
            }) {
                return (ComputationGraphConfiguration) in.readObject();
            }
        } catch (IOException | ClassNotFoundException fault) {
            throw new IllegalStateException("its configuration cannot be copied: " + fault, fault);
        }
    }
}
