package io.cairngraph.benchmarks.workload;

import io.cairngraph.benchmarks.harness.Engine;

/** How the queries reach the engine. */
public enum Mode {
    EMBEDDED(""),
    /** As bytecode from the Java driver, to a server on loopback in the same JVM. */
    DRIVER(" (driver)"),
    /** Embedded, while another thread commits. */
    WRITER(" (writer)");

    private final String suffix;

    Mode(String suffix) {
        this.suffix = suffix;
    }

    /** The name under which a row's figure is kept. */
    String key(Row row) {
        return row.name() + suffix;
    }

    boolean suits(Engine engine) {
        return switch (this) {
            case EMBEDDED -> true;
            case DRIVER -> engine.speaksGremlin();
            case WRITER -> engine == Engine.CAIRN;
        };
    }
}
