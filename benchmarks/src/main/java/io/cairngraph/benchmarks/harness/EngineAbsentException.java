package io.cairngraph.benchmarks.harness;

/** An engine can't run on this machine. A benchmark reports it as absent and goes on with the others. */
public final class EngineAbsentException extends Exception {
    private static final long serialVersionUID = 1;

    EngineAbsentException(String reason) {
        super(reason);
    }
}
