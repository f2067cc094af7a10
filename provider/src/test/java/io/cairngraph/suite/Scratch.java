package io.cairngraph.suite;

import io.cairngraph.TestGraphs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where the suites keep their graphs. Making a store syncs a dozen times, and they make thousands: hence memory. */
final class Scratch {
    static final Path ROOT = create();

    private Scratch() {}

    private static Path create() {
        Path memory = Path.of("/dev/shm");
        try {
            Path root = Files.createTempDirectory(
                    Files.isWritable(memory) ? memory : Path.of(System.getProperty("java.io.tmpdir")), "cairn-suite");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> TestGraphs.delete(root)));
            return root;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
