package fallow.experiment.store;

/** A value may depend on something that no digest covers. The message completes "because ...". */
public final class UntraceableException extends RuntimeException {
    UntraceableException(String reason) {
        super(reason.replaceAll("REPL[./]\\$JShell\\$\\d+[A-Z]*[$.]?", ""));
    }
}
