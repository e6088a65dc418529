package fallow.experiment;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The host during a test, which keeps what the user is told. */
final class Notes extends Host implements BeforeEachCallback, AfterEachCallback {
    final List<String> told = new CopyOnWriteArrayList<>();
    private final Host usual = Host.current();

    @Override
    public void note(String message) {
        told.add(message);
    }

    @Override
    public void beforeEach(ExtensionContext test) {
        Host.install(this);
    }

    @Override
    public void afterEach(ExtensionContext test) {
        Host.install(usual);
    }
}
